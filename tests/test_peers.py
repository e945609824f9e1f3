"""Outside opinions: SymPy and scikit-learn. docs/scikit-learn.md lists the differences shown here."""

from fractions import Fraction
from random import Random

import pytest
import sympy
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier

from mlcheck import (
    confusion,
    cross_validate,
    entropy,
    fit_line,
    fit_linear,
    fit_nearest,
    fit_polynomial,
    fit_stump,
    fit_tree,
    folds,
    mean_squared_error,
)


@pytest.fixture(params=range(5))
def rows(request):
    random = Random(request.param)
    return [
        (Fraction(x, 7), Fraction(random.randint(-999, 999), 10)) for x in random.sample(range(-500, 500), 23)
    ]


def fitted(estimator, rows):
    return estimator.fit(*arrays(rows))


def arrays(rows):
    return [list(map(float, x if isinstance(x, tuple) else [x])) for x, _ in rows], [
        float(y) for _, y in rows
    ]


def solved_by_sympy(design, rows):
    solution = sympy.Matrix(design).solve_least_squares(sympy.Matrix([y for _, y in rows]))
    return tuple(Fraction(value.p, value.q) for value in solution)


def test_least_squares_equals_sympys(rows):
    assert fit_polynomial(rows, 4).coefficients == solved_by_sympy(
        [[x**p for p in range(5)] for x, _ in rows], rows
    )
    table = [((x, abs(x), x.numerator % 5), y) for x, y in rows]
    assert fit_linear(table).coefficients == solved_by_sympy([[1, *x] for x, _ in table], rows)


def test_the_line_and_the_neighbour_agree(rows):
    line, theirs = fit_line(rows), fitted(LinearRegression(), rows)
    assert [theirs.intercept_, *theirs.coef_] == pytest.approx([line.intercept, line.slope])
    queries = [Fraction(top, 11) + Fraction(1, 1000) for top in range(-900, 900, 37)]
    neighbours = fitted(KNeighborsRegressor(1), rows).predict([[float(query)] for query in queries])
    assert list(neighbours) == pytest.approx(list(map(fit_nearest(rows), queries)))


@pytest.mark.parametrize("k", [2, 5, 23])
def test_folds_and_cross_validation_agree(rows, k):
    assert folds(rows, k) == [
        tuple([rows[i] for i in part] for part in fold) for fold in KFold(k).split(rows)
    ]
    scores = cross_val_score(LinearRegression(), *arrays(rows), cv=KFold(k), scoring="neg_mean_squared_error")
    assert -scores.mean() == pytest.approx(cross_validate(fit_line, mean_squared_error, rows, k))


@pytest.mark.parametrize("seed", range(5))
def test_entropy_trees_agree_where_no_gains_tie(seed):
    random = Random(seed)
    points = [(random.randrange(1000), random.randrange(1000)) for _ in range(600)]
    train = [((a, b), int(a + b + random.gauss(0, 200) > 1000)) for a, b in points[:400]]
    theirs = fitted(DecisionTreeClassifier(criterion="entropy", max_depth=2), train)
    assert list(theirs.predict(points)) == list(map(fit_tree(train, 2), points))
    assert theirs.tree_.impurity[0] == pytest.approx(entropy([y for _, y in train]))


def test_their_neighbour_ties_follow_row_order():
    rows = [(3, 30), (1, 10)]
    assert fitted(KNeighborsRegressor(1, algorithm="brute"), rows).predict([[2]]) == [30]
    assert fit_nearest(rows)(2) == 10


def test_their_floats_hide_a_neighbour_tie():
    rows = [(Fraction(1, 10), 1), (Fraction(3, 10), 3)]
    assert fitted(KNeighborsRegressor(1, algorithm="kd_tree"), rows).predict([[0.2]]) == [3]
    assert fit_nearest(rows)(Fraction(2, 10)) == 1


@pytest.mark.parametrize(
    ("fit", "rows"), [(fit_line, [(1, 5), (1, 7)]), (fit_linear, [((x, 2 * x), x) for x in range(4)])]
)
def test_they_answer_where_the_rows_do_not_determine_the_coefficients(fit, rows):
    assert len(fitted(LinearRegression(), rows).predict(arrays(rows)[0])) == len(rows)
    with pytest.raises(ValueError):
        fit(rows)


def test_their_stump_cuts_at_the_midpoint_and_may_point_downwards():
    flags, falling = [(0, 0), (1, 0), (4, 1), (5, 1)], [(0, 1), (1, 0)]
    assert (fitted(DecisionTreeClassifier(max_depth=1), flags).predict([[2]]), fit_stump(flags)(2)) == (
        [0],
        1,
    )
    assert (fitted(DecisionTreeClassifier(max_depth=1), falling).predict([[1]]), fit_stump(falling)(1)) == (
        [0],
        1,
    )


def test_their_tied_gains_go_by_the_seed():
    rows = [((0, 0), 0), ((1, 1), 1)]
    trees = [
        fitted(DecisionTreeClassifier(criterion="entropy", random_state=seed), rows) for seed in range(20)
    ]
    assert {tree.tree_.feature[0] for tree in trees} == {0, 1}
    assert fit_tree(rows).nodes[0].question.column == 0


def test_their_trees_take_no_text():
    with pytest.raises(ValueError):
        DecisionTreeClassifier().fit([["sun"], ["rain"]], [1, 0])
    assert fit_tree([(("sun",), 1), (("rain",), 0)])(("sun",)) == 1


def test_their_confusion_counts_are_in_another_order():
    rows = [(1, 1)] + [(0, 0)] * 2 + [(1, 0)] * 3 + [(0, 1)] * 4
    tp, tn, fp, fn = confusion(lambda x: x, rows)
    assert confusion_matrix([y for _, y in rows], [x for x, _ in rows]).ravel().tolist() == [tn, fp, fn, tp]


def test_their_folds_for_a_classifier_are_stratified():
    xs, ys, tree = [[0], [1], [5], [6]], [0, 0, 1, 1], DecisionTreeClassifier()
    assert cross_val_score(tree, xs, ys, cv=2).mean() == 1
    assert cross_val_score(tree, xs, ys, cv=KFold(2)).mean() == 0
