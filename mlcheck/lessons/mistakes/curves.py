"""Mistakes in fit_polynomial and fit_linear."""

from contextlib import suppress
from fractions import Fraction
from typing import Any

from mlcheck import fit_line, fit_linear, fit_mean, fit_polynomial
from mlcheck.core.kinds import Model, Rows
from mlcheck.core.least_squares import Linear, Polynomial, best_weights
from mlcheck.lessons.mistakes.fits import without_repeats
from mlcheck.lessons.mistakes.register import mistake

ZERO = Fraction(0)


@mistake(fit_polynomial)
def polynomial_lacks_its_top_power(train: Rows, degree: int) -> Model:
    """Do your rows really need the degree that you ask for?"""
    return Polynomial((*fit_polynomial(train, max(0, degree - 1)).coefficients, ZERO)[: degree + 1])


@mistake(fit_polynomial)
def polynomial_passes_through_the_first_rows(train: Rows, degree: int) -> Model:
    """Try more rows than coefficients, and no perfect fit."""
    return fit_polynomial(list({row[0]: row for row in train}.values())[: degree + 1], degree)


@mistake(fit_polynomial)
def polynomial_counts_repeated_rows_once(train: Rows, degree: int) -> Model:
    """A row that is there twice pulls twice as hard."""
    return fit_polynomial(without_repeats(train), degree)


@mistake(fit_polynomial)
def polynomial_is_in_floats(train: Rows, degree: int) -> Model:
    """Are all your coefficients numbers that a float can hold?"""
    in_floats: Any = tuple(map(float, fit_polynomial(train, degree).coefficients))
    return Polynomial(in_floats)


@mistake(fit_polynomial, about_refusal=True)
def polynomial_counts_rows_not_distinct_x(train: Rows, degree: int) -> Model:
    """Enough rows is not always enough information."""
    fit_polynomial(train, 0)
    is_enough = type(degree) is int and degree < len(train)
    return fit_polynomial(train, min(degree, len({x for x, _ in train}) - 1) if is_enough else degree)


@mistake(fit_linear)
def linear_has_no_constant(train: Rows) -> Model:
    """What does your model predict when every input is zero?"""
    return Linear((ZERO, *best_weights(list(zip(*[x for x, _ in train])), [y for _, y in train])))


@mistake(fit_linear)
def linear_fits_each_column_alone(train: Rows) -> Model:
    """Columns often rise and fall together."""
    slopes = [fit_line([(x[i], y) for x, y in train]).slope for i in range(len(train[0][0]))]
    tilt = Linear((ZERO, *slopes))
    return Linear((fit_mean([(x, y - tilt(x)) for x, y in train]).value, *slopes))


@mistake(fit_linear)
def linear_counts_repeated_rows_once(train: Rows) -> Model:
    """A row that is there twice pulls twice as hard."""
    return fit_linear(without_repeats(train))


@mistake(fit_linear, about_refusal=True)
def linear_ignores_a_dependent_column(train: Rows) -> Model:
    """A column can say nothing that the others have not said."""
    with suppress(ValueError):
        return fit_linear(train)
    fit_mean(train)
    with suppress(ValueError, TypeError):
        return Linear((*fit_linear([(x[:-1], y) for x, y in train]).coefficients, ZERO))
    return fit_linear(train)
