"""The public functions. Each job is (name, our time, peer, its time), on rows from a new seed every run."""

import gc
import random
from collections import Counter
from fractions import Fraction
from functools import partial
from timeit import Timer

import numpy as np
import sympy
from scipy.stats import entropy
from sklearn import dummy, linear_model, metrics, model_selection, neighbors, tree

import mlcheck
from tests.benchmarks.peers import by_the_lesson


def fastest(job):
    """The best of five batches, each of at least 20 ms. The garbage collector stays on, as it is for users."""
    timer = Timer(job, setup=gc.enable)
    once = timer.timeit(1)
    number = max(1, int(0.02 / once))
    return min(timer.repeat(5 if once < 0.5 else 2, number)) / number


def tenths(highest):
    return Fraction(random.randint(0, 10 * highest), 10)


def flags(n):
    return [(random.randint(0, 20), random.randint(0, 1)) for _ in range(n)]


def amounts(n, value=tenths):
    return [(value(20), value(100)) for _ in range(n)]


def noisy_table(n):
    xs = [tuple(random.randrange(10_000) for _ in range(5)) for _ in range(n)]
    return [(x, int(x[0] + x[1] + random.gauss(0, 3000) > 10_000)) for x in xs]


def arrays(rows):
    """Made before the clock starts, which favours scikit-learn."""
    return np.array([x for x, _ in rows], float).reshape(len(rows), -1), np.array([y for _, y in rows], float)


def fit_and_ask(fit, rows, queries):
    return list(map(fit(rows), queries))


def by_sympy(design, rows):
    return sympy.Matrix(design).solve_least_squares(sympy.Matrix([y for _, y in rows]))


def lesson_jobs():
    rows = flags(100)
    yield "fit_stump, 100 rows", partial(mlcheck.fit_stump, rows), partial(by_the_lesson.fit_stump, rows)
    yield (
        "check_task, 100 rows",
        partial(mlcheck.check_task, rows, "classification"),
        partial(by_the_lesson.check, rows, 1),
    )
    for kind, value in [("ints", partial(random.randint, 0)), ("tenths", tenths)]:
        rows, queries = amounts(100, value), [value(20) for _ in range(100)]
        yield (
            f"fit_line, 100 rows of {kind}",
            partial(mlcheck.fit_line, rows),
            partial(by_the_lesson.fit_line, rows),
        )
        ours, theirs = (partial(fit_and_ask, m.fit_nearest, rows, queries) for m in (mlcheck, by_the_lesson))
        yield f"fit_nearest and 100 queries, 100 rows of {kind}", ours, theirs


def sympy_jobs():
    for n, degree in [(20, 3), (100, 10)]:
        rows = amounts(n)
        design = [[x**power for power in range(degree + 1)] for x, _ in rows]
        yield (
            f"fit_polynomial, degree {degree}, {n} rows",
            partial(mlcheck.fit_polynomial, rows, degree),
            partial(by_sympy, design, rows),
        )
    rows = noisy_table(1000)
    yield (
        "fit_linear, 5 columns, 1,000 rows",
        partial(mlcheck.fit_linear, rows),
        partial(by_sympy, [[1, *x] for x, _ in rows], rows),
    )


def scikit_learn_jobs(n):
    rows, labelled, table, queries = amounts(n), flags(n), noisy_table(n), [tenths(20) for _ in range(100)]
    (x, y), (counts, labels), asked = arrays(rows), arrays(labelled), np.array(queries, float).reshape(-1, 1)
    line, stump = mlcheck.fit_line(rows), mlcheck.fit_stump(labelled)
    their_line = linear_model.LinearRegression().fit(x, y)
    their_stump = tree.DecisionTreeClassifier(max_depth=1).fit(counts, labels)
    full_tree, names = tree.DecisionTreeClassifier(criterion="entropy"), [label for _, label in labelled]
    mae, k_fold = mlcheck.mean_absolute_error, model_selection.KFold(5)

    def their_experiment():
        models = [dummy.DummyRegressor().fit(x, y), linear_model.LinearRegression().fit(x, y)]
        return metrics.mean_absolute_error(
            y, min(models, key=lambda m: metrics.mean_absolute_error(y, m.predict(x))).predict(x)
        )

    jobs = {
        "fit_majority": ([labelled], partial(dummy.DummyClassifier().fit, counts, labels)),
        "fit_stump": ([labelled], partial(their_stump.fit, counts, labels)),
        "fit_mean": ([rows], partial(dummy.DummyRegressor().fit, x, y)),
        "fit_line": ([rows], partial(their_line.fit, x, y)),
        "confusion": (
            [stump, labelled],
            lambda: metrics.confusion_matrix(labels, their_stump.predict(counts)),
        ),
        "accuracy": ([stump, labelled], lambda: metrics.accuracy_score(labels, their_stump.predict(counts))),
        "error_rate": ([stump, labelled], lambda: metrics.zero_one_loss(labels, their_stump.predict(counts))),
        "mean_absolute_error": ([line, rows], lambda: metrics.mean_absolute_error(y, their_line.predict(x))),
        "mean_squared_error": ([line, rows], lambda: metrics.mean_squared_error(y, their_line.predict(x))),
        "run_experiment": (
            [{"mean": mlcheck.fit_mean, "line": mlcheck.fit_line}, mae, rows, rows, rows],
            their_experiment,
        ),
        "folds": ([rows, 5], lambda: [(x[a], y[a], x[b], y[b]) for a, b in k_fold.split(x)]),
        "cross_validate": (
            [mlcheck.fit_line, mae, rows, 5],
            partial(
                model_selection.cross_val_score,
                their_line,
                x,
                y,
                cv=k_fold,
                scoring="neg_mean_absolute_error",
            ),
        ),
        "entropy": ([names], lambda: entropy(list(Counter(names).values()), base=2)),
        "information_gain": (
            [[((a,), b) for a, b in labelled], 0],
            partial(metrics.mutual_info_score, counts[:, 0], labels),
        ),
        "fit_tree": ([table], partial(full_tree.fit, *arrays(table))),
    }
    for name, (arguments, theirs) in jobs.items():
        yield f"{name}, {n:,} rows", partial(getattr(mlcheck, name), *arguments), theirs
    ours = partial(fit_and_ask, mlcheck.fit_nearest, rows, queries)
    yield (
        f"fit_nearest and 100 queries, {n:,} rows",
        ours,
        lambda: neighbors.KNeighborsRegressor(1).fit(x, y).predict(asked),
    )


def beside_peers():
    peers = [("the lesson's way", lesson_jobs()), ("SymPy", sympy_jobs())]
    for peer, jobs in [
        *peers,
        ("scikit-learn", scikit_learn_jobs(100)),
        ("scikit-learn", scikit_learn_jobs(10_000)),
    ]:
        for name, ours, theirs in jobs:
            yield name, fastest(ours), "SciPy" if name.startswith("entropy") else peer, fastest(theirs)


def growth():
    """The ratio is the cost of ten times the rows."""

    def spread_out(n):
        return [(Fraction(random.randrange(10 * n), 100), tenths(100)) for _ in range(n)]

    def counts(n):
        return [(random.randrange(n), random.randint(0, 1)) for _ in range(n)]

    for fit, rows, n in [
        (mlcheck.fit_line, spread_out, 10_000),
        (mlcheck.fit_nearest, spread_out, 10_000),
        (mlcheck.fit_stump, counts, 10_000),
        (mlcheck.fit_tree, noisy_table, 1000),
    ]:
        small, large = fastest(partial(fit, rows(n))), fastest(partial(fit, rows(10 * n)))
        yield f"{fit.__name__}, {n:,} rows", small, f"{10 * n:,} rows", large
