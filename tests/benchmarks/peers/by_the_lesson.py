"""The lesson's methods: check each row, add Fractions one by one, try every cut, scan every row."""

from fractions import Fraction


def check(rows, highest):
    for row in rows:
        if len(row) != 2 or any(
            type(v) not in (int, Fraction) or not 0 <= v <= top for v, top in zip(row, (20, highest))
        ):
            raise ValueError("outside the bounds")


def fit_line(train):
    check(train, 100)
    rows, n = [(Fraction(x), Fraction(y)) for x, y in train], len(train)
    total_x, total_y = sum(x for x, _ in rows), sum(y for _, y in rows)
    slope = (n * sum(x * y for x, y in rows) - total_x * total_y) / (
        n * sum(x * x for x, _ in rows) - total_x**2
    )
    intercept = (total_y - slope * total_x) / n
    return lambda x: intercept + slope * x


def fit_stump(train):
    check(train, 1)
    mistakes = [sum(int(x >= cut) != y for x, y in train) for cut in range(22)]
    return lambda x: int(x >= mistakes.index(min(mistakes)))


def fit_nearest(train):
    check(train, 100)
    rows = list(enumerate(train))
    return lambda query: min(rows, key=lambda pair: (abs(pair[1][0] - query), pair[1][0], pair[0]))[1][1]
