"""Mistakes in keeping rows apart: run_experiment, folds and cross_validate."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from mlcheck import cross_validate, folds, run_experiment
from mlcheck.core.kinds import Fit, Loss, Rows
from mlcheck.lessons.mistakes.register import mistake

Fits = Mapping[str, Fit]


@mistake(run_experiment)
def experiment_selects_on_test_rows(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """In your tests, does the validation winner always win the test too?"""
    return run_experiment(candidates, loss, train, test, test)


@mistake(run_experiment)
def experiment_selects_on_training_rows(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """A model that learns by heart looks perfect on one set of rows."""
    return run_experiment(candidates, loss, train, train, test)


@mistake(run_experiment)
def experiment_prefers_later_candidate(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """Two candidates can score the same."""
    return run_experiment(dict(reversed(list(candidates.items()))), loss, train, validation, test)


@mistake(run_experiment)
def experiment_breaks_ties_by_name(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """Names in alphabetical order cannot tell two tie rules apart."""
    return run_experiment(
        {name: candidates[name] for name in sorted(candidates)}, loss, train, validation, test
    )


@mistake(run_experiment)
def experiment_breaks_ties_on_test_rows(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """Test rows can sneak into the choice when validation cannot decide."""
    by_test_loss = sorted(candidates.items(), key=lambda item: loss(item[1](train), test))
    return run_experiment(dict(by_test_loss), loss, train, validation, test)


@mistake(run_experiment)
def experiment_selects_the_highest_loss(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """Is a bigger score always a better one?"""
    name, _ = run_experiment(candidates, lambda model, rows: -loss(model, rows), train, validation, test)
    return name, loss(candidates[name](train), test)


@mistake(run_experiment)
def experiment_refits_the_winner(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """Would your winner be any different if it had seen more rows?"""
    name, _ = run_experiment(candidates, loss, train, validation, test)
    return name, loss(candidates[name]([*train, *validation]), test)


@mistake(run_experiment)
def experiment_reports_validation_loss(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """The answer has two parts."""
    return run_experiment(candidates, loss, train, validation, validation)


@mistake(run_experiment, about_refusal=True)
def experiment_drops_a_refusing_fit(
    candidates: Fits, loss: Loss, train: Rows, validation: Rows, test: Rows
) -> Any:
    """What should happen when one candidate cannot be fitted?"""
    willing = {}
    for name in candidates:
        with suppress(ValueError):
            candidates[name](list(train))
            willing[name] = candidates[name]
    return run_experiment(willing or candidates, loss, train, validation, test)


@mistake(folds)
def folds_never_hold_out_leftover_rows(rows: Rows, k: int) -> Any:
    """Does k always divide the number of rows?"""
    end = len(rows) - len(rows) % k
    return [([*train, *rows[end:]], held_out) for train, held_out in folds(rows[:end], k)]


@mistake(folds)
def folds_make_the_last_ones_longer(rows: Rows, k: int) -> Any:
    """When the folds cannot be equal, which get the extra rows?"""
    return [(train[::-1], held_out[::-1]) for train, held_out in reversed(folds(rows[::-1], k))]


@mistake(folds)
def folds_deal_rows_like_cards(rows: Rows, k: int) -> Any:
    """The right sizes can still hold the wrong rows."""
    return [([row for i, row in enumerate(rows) if i % k != fold], list(rows[fold::k])) for fold in range(k)]


@mistake(folds)
def folds_leave_out_repeats_too(rows: Rows, k: int) -> Any:
    """A held-out row can have a twin elsewhere in the list."""
    return [([row for row in train if row not in held_out], held_out) for train, held_out in folds(rows, k)]


@mistake(folds, about_refusal=True)
def folds_allow_k_of_1(rows: Rows, k: int) -> Any:
    """What is the smallest k that leaves something to train on?"""
    return [([], list(rows))] if k == 1 and rows else folds(rows, k)


@mistake(cross_validate)
def validation_fits_on_every_row(fit: Fit, loss: Loss, rows: Rows, k: int) -> Any:
    """Would your fit notice if it were shown the held-out rows?"""
    return cross_validate(lambda train: fit(rows), loss, rows, k)


@mistake(cross_validate)
def validation_weighs_folds_by_size(fit: Fit, loss: Loss, rows: Rows, k: int) -> Any:
    """Equal folds make two kinds of mean agree."""
    return cross_validate(fit, lambda model, part: loss(model, part) * len(part), rows, k) * k / len(rows)


@mistake(cross_validate)
def validation_uses_only_the_last_fold(fit: Fit, loss: Loss, rows: Rows, k: int) -> Any:
    """Do your folds have different losses?"""
    train, held_out = folds(rows, k)[-1]
    return loss(fit(train), held_out) / Fraction(1)


@mistake(cross_validate, about_refusal=True)
def validation_caps_a_large_k(fit: Fit, loss: Loss, rows: Rows, k: int) -> Any:
    """Can there be more folds than rows?"""
    return cross_validate(fit, loss, rows, min(k, len(rows)) if type(k) is int else k)
