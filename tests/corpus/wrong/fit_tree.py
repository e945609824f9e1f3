"""Wrong versions of fit_tree, each with one fault: subclasses of one right tree."""

from collections import Counter, namedtuple
from fractions import Fraction
from math import log2, prod

# The threshold is None for a split by category. `parts` maps each branch to its rows.
_Split = namedtuple("_Split", "column threshold parts")
_Node = namedtuple("_Node", "label split children")


def _counts(rows):
    return Counter(y for _, y in rows)


def _entropy(rows):
    return -sum(n / len(rows) * log2(n / len(rows)) for n in _counts(rows).values())


def _gain(rows, split):
    return _entropy(rows) - sum(len(part) / len(rows) * _entropy(part) for part in split.parts.values())


class _Tree:
    """The right tree. `path` holds the columns split on above a node."""

    def __init__(self, train, max_depth=None):
        self.check(train)
        self.rows, self.max_depth = list(train), max_depth
        self.root = self.grow(self.rows, ())

    def __call__(self, x):
        node = self.root
        while node.split:
            branch = self.route(x[node.split.column], node.split.threshold)
            if branch not in node.children:
                return self.unseen(node, x)
            node = node.children[branch]
        return node.label

    def check(self, train):
        if not train:
            raise ValueError("no rows")

    def grow(self, rows, path):
        label = self.majority(rows)
        splits = [] if self.stops(rows, len(path)) else self.splits(rows, path)
        if not splits:
            return _Node(label, None, {})
        split = self.choose(rows, splits)
        children = {key: self.grow(part, (*path, split.column)) for key, part in split.parts.items()}
        return _Node(label, split, children)

    def majority(self, rows):
        counts = _counts(rows)
        return max(self.label_order(counts), key=counts.get)

    def label_order(self, labels):
        return sorted(labels)

    def stops(self, rows, depth):
        return len(_counts(rows)) == 1 or self.too_deep(depth)

    def too_deep(self, depth):
        return self.max_depth is not None and depth >= self.max_depth

    def splits(self, rows, path):
        found = []
        for column in range(len(rows[0][0])):
            values = sorted({x[column] for x, _ in rows})
            for threshold in [None] if self.is_category(values) else self.thresholds(rows, column, values):
                parts = {}
                for row in rows:
                    parts.setdefault(self.branch(row[0][column], threshold), []).append(row)
                split = _Split(column, threshold, parts)
                if self.on_offer(split, path):
                    found.append(split)
        return found

    def on_offer(self, split, path):
        return len(split.parts) > 1

    def is_category(self, values):
        return isinstance(values[0], str)

    def thresholds(self, rows, column, values):
        return [self.midpoint(low, high) for low, high in zip(values, values[1:])]

    def midpoint(self, low, high):
        return Fraction(low + high, 2)

    def branch(self, value, threshold):
        return value if threshold is None else value <= threshold

    def route(self, value, threshold):
        return self.branch(value, threshold)

    def choose(self, rows, splits):
        return max(self.split_order(splits), key=lambda split: self.score(rows, split))

    def split_order(self, splits):
        return splits

    def score(self, rows, split):
        """An exact number that rises with the gain: 2 ** -(rows x entropy left after the split)."""
        parts = split.parts.values()
        return Fraction(
            prod(n**n for part in parts for n in _counts(part).values()),
            prod(len(part) ** len(part) for part in parts),
        )

    def unseen(self, node, x):
        return node.label


class fit_tree__tie_takes_the_last_column(_Tree):
    """Equal gains go to the last column."""

    def split_order(self, splits):
        return sorted(splits, key=lambda split: -split.column)


class fit_tree__tie_takes_the_highest_threshold(_Tree):
    """Equal gains within a column go to the highest threshold."""

    def thresholds(self, rows, column, values):
        return super().thresholds(rows, column, values)[::-1]


class fit_tree__tie_compares_thresholds_before_columns(_Tree):
    """Equal gains go to the lowest threshold in any column."""

    def split_order(self, splits):
        return sorted(splits, key=lambda split: split.threshold or 0)


class fit_tree__tie_prefers_categories(_Tree):
    """Tries every column of text before any column of numbers."""

    def split_order(self, splits):
        return sorted(splits, key=lambda split: split.threshold is not None)


class fit_tree__tie_prefers_fewer_branches(_Tree):
    """Equal gains go to the split with fewer branches."""

    def split_order(self, splits):
        return sorted(splits, key=lambda split: len(split.parts))


class fit_tree__float_gains_break_ties(_Tree):
    """Compares float gains directly, so rounding decides between equal ones."""

    def score(self, rows, split):
        return _gain(rows, split)


class fit_tree__close_gains_tie(_Tree):
    """Treats gains within 0.001 of the best as equal to it."""

    def choose(self, rows, splits):
        gains = [_gain(rows, split) for split in splits]
        return next(split for split, gain in zip(splits, gains) if gain > max(gains) - 1e-3)


class fit_tree__stops_at_zero_gain(_Tree):
    """Starts the best gain at 0 and makes a leaf unless it is beaten, so XOR is not learnt."""

    def splits(self, rows, path):
        return [split for split in super().splits(rows, path) if _gain(rows, split) > 1e-9]


class fit_tree__lowest_entropy_starts_at_one(_Tree):
    """Starts the lowest remaining entropy at 1 bit, and takes the first split if none beats that."""

    def score(self, rows, split):
        return max(super().score(rows, split), Fraction(1, 2 ** len(rows)))


class fit_tree__gini(_Tree):
    """Chooses by Gini impurity."""

    def score(self, rows, split):
        return sum(
            Fraction(n * n, len(part)) for part in split.parts.values() for n in _counts(part).values()
        )


class fit_tree__gain_ratio(_Tree):
    """Chooses by gain ratio, as C4.5 does."""

    def score(self, rows, split):
        shares = [len(part) / len(rows) for part in split.parts.values()]
        return round(_gain(rows, split) / -sum(p * log2(p) for p in shares), 9)


class fit_tree__fewest_mistakes(_Tree):
    """Chooses the split with the fewest training mistakes."""

    def score(self, rows, split):
        return sum(max(_counts(part).values()) for part in split.parts.values())


class fit_tree__unweighted_branches(_Tree):
    """Averages the branches' entropies without regard to their sizes."""

    def score(self, rows, split):
        return round(-sum(map(_entropy, split.parts.values())) / len(split.parts), 9)


class fit_tree__threshold_goes_to_the_second_branch(_Tree):
    """Tests x < threshold."""

    def branch(self, value, threshold):
        return value if threshold is None else value < threshold


class fit_tree__midpoint_rounded_down(_Tree):
    """Halves two ints with //."""

    def midpoint(self, low, high):
        total = low + high
        return total // 2 if isinstance(low, int) and isinstance(high, int) else total / 2


class fit_tree__float_midpoint(_Tree):
    """Keeps thresholds as floats, so a query at a midpoint such as 1/3 can go the wrong way."""

    def midpoint(self, low, high):
        return float(low + high) / 2


class fit_tree__thresholds_from_all_the_rows(_Tree):
    """Takes midpoints from the whole training set instead of the node's rows."""

    def thresholds(self, rows, column, values):
        return super().thresholds(rows, column, sorted({x[column] for x, _ in self.rows}))


class fit_tree__thresholds_only_where_the_label_changes(_Tree):
    """Tries a midpoint only if the sorted rows either side differ in label, which fails on repeated values."""

    def thresholds(self, rows, column, values):
        pairs = sorted((x[column], y) for x, y in rows)
        return [self.midpoint(a, b) for (a, p), (b, q) in zip(pairs, pairs[1:]) if a != b and p != q]


class fit_tree__samples_the_thresholds(_Tree):
    """Tries only every other threshold when there are more than 32."""

    def thresholds(self, rows, column, values):
        found = super().thresholds(rows, column, values)
        return found[::2] if len(found) > 32 else found


class fit_tree__zero_threshold_is_no_threshold(_Tree):
    """Prediction tests the threshold's truth, so a split at 0 is read as a split by category."""

    def route(self, value, threshold):
        return value <= threshold if threshold else str(value)


class fit_tree__numbers_used_once(_Tree):
    """Never uses a column of numbers again lower down."""

    def on_offer(self, split, path):
        return len(split.parts) > 1 and split.column not in path


class fit_tree__used_categories_shared_by_siblings(_Tree):
    """A column of text used in one subtree is lost to all the others."""

    used = frozenset()

    def on_offer(self, split, path):
        return len(split.parts) > 1 and split.column not in self.used

    def choose(self, rows, splits):
        split = super().choose(rows, splits)
        if split.threshold is None:
            self.used |= {split.column}
        return split


class fit_tree__single_category_offers_a_split(_Tree):
    """Lets an unused column of text split with one value, which can win a tie at zero gain."""

    def on_offer(self, split, path):
        return len(split.parts) > 1 or split.column not in path


class fit_tree__fractions_are_categories(_Tree):
    """Treats a column as numbers only when every value is an int."""

    def is_category(self, values):
        return not all(isinstance(value, int) for value in values)


class fit_tree__unseen_category_takes_the_root_majority(_Tree):
    """Answers an unseen category with the majority of the whole training set."""

    def unseen(self, node, x):
        return self.root.label


class fit_tree__unseen_category_polls_the_branches(_Tree):
    """Answers an unseen category with one vote for each branch instead of each row."""

    def unseen(self, node, x):
        return self.majority([(None, child.label) for child in node.children.values()])


class fit_tree__label_tie_takes_the_first_seen(_Tree):
    """Tied labels go to the one met first, as Counter.most_common does."""

    def label_order(self, labels):
        return list(labels)


class fit_tree__label_tie_compares_text(_Tree):
    """Tied labels are compared as text, so 10 comes before 2."""

    def label_order(self, labels):
        return sorted(labels, key=str)


class fit_tree__falsy_label_takes_the_parents(_Tree):
    """Predicts `child or parent`, so a leaf labelled 0 gives way to the node above."""

    def grow(self, rows, path):
        node = super().grow(rows, path)
        for key, child in node.children.items():
            if not child.split:
                node.children[key] = child._replace(label=child.label or node.label)
        return node


class fit_tree__depth_zero_is_unlimited(_Tree):
    """Tests the truth of max_depth, so 0 means no limit."""

    def too_deep(self, depth):
        return bool(self.max_depth) and depth >= self.max_depth


class fit_tree__unlimited_depth_is_ten(_Tree):
    """Stands 10 in for no depth limit."""

    def too_deep(self, depth):
        return depth >= (10 if self.max_depth is None else self.max_depth)


class fit_tree__depth_counts_every_split(_Tree):
    """Counts depth in one counter that never goes back down after a subtree."""

    depth = 0

    def too_deep(self, depth):
        return super().too_deep(self.depth)

    def choose(self, rows, splits):
        self.depth += 1
        return super().choose(rows, splits)


class fit_tree__nearly_pure_is_a_leaf(_Tree):
    """Makes a leaf once 95% of the labels agree."""

    def stops(self, rows, depth):
        return 20 * max(_counts(rows).values()) >= 19 * len(rows) or self.too_deep(depth)


class fit_tree__drops_repeated_rows(_Tree):
    """Counts identical rows once."""

    def __init__(self, train, max_depth=None):
        super().__init__(list(dict.fromkeys(map(tuple, train))), max_depth)


class fit_tree__refuses_contradictory_rows(_Tree):
    """Refuses rows that have the same x and different labels."""

    def check(self, train):
        super().check(train)
        if len({x for x, _ in train}) < len(set(map(tuple, train))):
            raise ValueError("the same x has two labels")


class fit_tree__empty_raises_index_error(_Tree):
    """Looks at the first row before checking that there is one."""

    def check(self, train):
        self.width = len(train[0][0])


class fit_tree__sorts_the_rows(_Tree):
    """Sorts the caller's list."""

    def check(self, train):
        super().check(train)
        train.sort()


class fit_tree__grows_at_the_first_prediction(_Tree):
    """Keeps the caller's list and grows the tree from it when first asked to predict."""

    def __init__(self, train, max_depth=None):
        self.check(train)
        self.rows, self.max_depth, self.root = train, max_depth, None

    def __call__(self, x):
        self.root = self.root or self.grow(self.rows, ())
        return super().__call__(x)


class fit_tree__root_shared_by_every_model(_Tree):
    """Keeps the root on the class, so a later fit changes an earlier model."""

    def __init__(self, train, max_depth=None):
        super().__init__(train, max_depth)
        type(self).root = vars(self).pop("root")


class fit_tree__cache_ignores_the_depth(_Tree):
    """Caches trees by their rows, forgetting max_depth."""

    cache = {}

    def __init__(self, train, max_depth=None):
        super().__init__(train, max_depth)
        self.root = self.cache.setdefault(repr(train), self.root)


class fit_tree__looks_at_ten_columns(_Tree):
    """Never splits on a column after the tenth."""

    def splits(self, rows, path):
        return [split for split in super().splits(rows, path) if split.column < 10]
