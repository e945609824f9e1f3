"""Part 2 with classes: fits are constructors, Gram-Schmidt solves, and gains are compared exactly."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import fsum, log2, prod


class Refusal(ValueError):
    """The arguments have no answer."""

    @classmethod
    def unless(cls, condition, message):
        if not condition:
            raise cls(message)


class Vector:
    def __init__(self, values):
        self.values = [Fraction(value) for value in values]

    def __matmul__(self, other):
        return sum(a * b for a, b in zip(self.values, other.values))

    def __sub__(self, other):
        return Vector(a - b for a, b in zip(self.values, other.values))

    def __rmul__(self, scale):
        return Vector(scale * value for value in self.values)


class LeastSquares:
    def __init__(self, train):
        Refusal.unless(train, "no rows")
        columns = [Vector(column) for column in zip(*(self.features(x) for x, _ in train))]
        targets = Vector(y for _, y in train)
        self._weights = Vector([0] * len(columns))
        basis = []
        for i, column in enumerate(columns):
            recipe = Vector(int(i == j) for j in range(len(columns)))
            for earlier, earlier_recipe, norm in basis:
                share = (column @ earlier) / norm
                column, recipe = column - share * earlier, recipe - share * earlier_recipe
            norm = column @ column
            Refusal.unless(norm, "the rows do not determine the coefficients")
            basis.append((column, recipe, norm))
            self._weights -= (-(column @ targets) / norm) * recipe

    def features(self, x):
        return (1, *x)

    def __call__(self, x):
        return self._weights @ Vector(self.features(x))


class Polynomial(LeastSquares):
    def __init__(self, train, degree):
        Refusal.unless(0 <= degree < len(train), "the degree does not suit the rows")
        self._degree = degree
        super().__init__(train)

    def features(self, x):
        return [x**power for power in range(self._degree + 1)]


class KFold:
    def __init__(self, k):
        self.k = k

    def split(self, rows):
        Refusal.unless(2 <= self.k <= len(rows), "k does not suit the rows")
        done, waiting = [], list(rows)
        for left in range(self.k, 0, -1):
            size = -(-len(waiting) // left)
            held_out, waiting = waiting[:size], waiting[size:]
            yield done + waiting, held_out
            done = done + held_out


class Tally:
    def __init__(self, labels):
        self.counts = Counter(labels)
        self.size = sum(self.counts.values())
        Refusal.unless(self.size, "no labels")

    @property
    def majority(self):
        return min(self.counts, key=lambda label: (-self.counts[label], label))

    @property
    def entropy(self):
        return log2(self.size) - fsum(n * log2(n) for n in self.counts.values()) / self.size

    @property
    def disorder(self):
        """2 ** (size x entropy), exactly."""
        return Fraction(self.size**self.size, prod(n**n for n in self.counts.values()))


class Category:
    def __init__(self, column):
        self.column = column

    def answer(self, x):
        return x[self.column]

    def divide(self, rows):
        parts = defaultdict(list)
        for x, y in rows:
            parts[self.answer(x)].append((x, y))
        return parts

    def tallies(self, rows):
        return [Tally(y for _, y in part) for part in self.divide(rows).values()]


class Threshold(Category):
    def __init__(self, column, threshold):
        super().__init__(column)
        self.threshold = threshold

    def answer(self, x):
        return x[self.column] > self.threshold


class Tree:
    def __init__(self, train, max_depth=None):
        tally = Tally(y for _, y in train)
        self._label, self._question, self._children = tally.majority, None, {}
        if len(tally.counts) > 1 and max_depth != 0:
            self._question = min(
                self._questions(train),
                key=lambda question: prod(part.disorder for part in question.tallies(train)),
                default=None,
            )
        if self._question:
            left = None if max_depth is None else max_depth - 1
            for answer, part in self._question.divide(train).items():
                self._children[answer] = Tree(part, left)

    @staticmethod
    def _questions(rows):
        for column, values in enumerate(zip(*(x for x, _ in rows))):
            values = sorted(set(values))
            if not isinstance(values[0], str):
                yield from (Threshold(column, Fraction(a + b, 2)) for a, b in zip(values, values[1:]))
            elif len(values) > 1:
                yield Category(column)

    def __call__(self, x):
        child = self._question and self._children.get(self._question.answer(x))
        return child(x) if child else self._label


class MeanSquaredError:
    def __call__(self, model, rows):
        Refusal.unless(rows, "no rows")
        errors = Vector(model(x) for x, _ in rows) - Vector(y for _, y in rows)
        return (errors @ errors) / len(rows)


mean_squared_error = MeanSquaredError()
fit_polynomial = Polynomial
fit_linear = LeastSquares
fit_tree = Tree


def folds(rows, k):
    return list(KFold(k).split(rows))


def cross_validate(fit, loss, rows, k):
    models = [(fit(train), held_out) for train, held_out in KFold(k).split(rows)]
    return sum(Fraction(loss(model, held_out)) for model, held_out in models) / k


def entropy(labels):
    return Tally(labels).entropy


def information_gain(rows, column):
    before = Tally(y for _, y in rows).entropy
    return before - fsum(part.size * part.entropy for part in Category(column).tallies(rows)) / len(rows)
