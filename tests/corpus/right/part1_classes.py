"""Part 1 as classes: the fits are constructors and the scores are callable objects."""

from bisect import bisect_left
from collections import Counter, namedtuple
from dataclasses import dataclass
from fractions import Fraction

Confusion = namedtuple("Confusion", "tp tn fp fn")
Result = namedtuple("Result", "name loss")


class Refusal(ValueError):
    pass


@dataclass(frozen=True)
class Bounds:
    types: tuple
    highest_y: int

    def allows(self, row):
        match row:
            case (x, y) if type(x) in self.types and type(y) in self.types:
                return 0 <= x <= 20 and 0 <= y <= self.highest_y
        return False


def check_task(rows, task):
    match task:
        case "classification":
            bounds = Bounds((int,), 1)
        case "regression":
            bounds = Bounds((int, Fraction), 100)
        case _:
            raise Refusal(f"unknown task {task!r}")
    if not isinstance(rows, (list, tuple)) or not 1 <= len(rows) <= 100 or not all(map(bounds.allows, rows)):
        raise Refusal("outside the bounds")
    return bounds


class Model:
    def __init__(self, train):
        if not train:
            raise Refusal("no rows")
        self.learn(train)

    def __call__(self, x):
        return self.predict(x)


class Majority(Model):
    def learn(self, train):
        self._votes = Counter(y for _, y in train)

    def predict(self, x):
        return max(sorted(self._votes), key=self._votes.get)


class Stump(Model):
    def learn(self, train):
        change = Counter()
        for x, y in train:
            change[x] += 1 if y else -1
        self._edge = running = lowest = 0
        for x in sorted(change):
            running += change[x]
            if running < lowest:
                self._edge, lowest = x + 1, running

    def predict(self, x):
        return 0 if x < self._edge else 1


class Nearest(Model):
    def learn(self, train):
        self._first = dict(reversed(train))
        xs = self._xs = sorted(self._first)
        self._borders = [Fraction(a + b, 2) for a, b in zip(xs, xs[1:])]

    def predict(self, x):
        return self._first[self._xs[bisect_left(self._borders, x)]]


class Mean(Model):
    def learn(self, train):
        self._mean = Fraction(0)
        for seen, (_, y) in enumerate(train, 1):
            self._mean += (y - self._mean) / seen

    def predict(self, x):
        return self._mean


class Line(Model):
    def learn(self, train):
        n = len(train)
        sx, sy, sxx, sxy = map(sum, zip(*((x, y, x * x, x * y) for x, y in train)))
        try:
            self._a = Fraction(sy * sxx - sx * sxy, n * sxx - sx * sx)
            self._b = Fraction(n * sxy - sx * sy, n * sxx - sx * sx)
        except ZeroDivisionError as error:
            raise Refusal("one distinct x") from error

    def predict(self, x):
        return self._a + self._b * x


class Score:
    def __init__(self, cost):
        self.cost = cost

    def __call__(self, model, rows):
        if not rows:
            raise Refusal("no rows")
        return Fraction(sum(self.cost(model(x), y) for x, y in rows), len(rows))


class Lab:
    def confusion(self, model, rows):
        if not rows:
            raise Refusal("no rows")
        cells = Counter((model(x), y) for x, y in rows)
        return Confusion(tp=cells[1, 1], tn=cells[0, 0], fp=cells[1, 0], fn=cells[0, 1])

    @staticmethod
    def run(candidates, loss, train, validation, test):
        if not candidates:
            raise Refusal("no candidates")
        fitted = [(name, fit(train)) for name, fit in candidates.items()]
        fitted.sort(key=lambda entry: loss(entry[1], validation))
        name, model = fitted[0]
        return Result(name, loss(model, test))


fit_majority = Majority
fit_stump = Stump
fit_nearest = Nearest
fit_mean = Mean
fit_line = Line
confusion = Lab().confusion
accuracy = Score(lambda guess, y: guess == y)
error_rate = Score(lambda guess, y: guess != y)
mean_absolute_error = Score(lambda guess, y: abs(guess - y))
run_experiment = Lab.run
