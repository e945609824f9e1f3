"""Wrong versions of run_experiment, each with one fault."""

from fractions import Fraction

_MODELS = {}


def _fit_all(candidates, train):
    if not candidates:
        raise ValueError("no candidates")
    return {name: fit(train) for name, fit in candidates.items()}


def _lowest(scores):
    return min(scores, key=scores.get)


def _select(models, loss, validation, test, choose=_lowest):
    name = choose({name: loss(model, validation) for name, model in models.items()})
    return name, loss(models[name], test)


def _run(candidates, loss, train, validation, test, choose=_lowest):
    return _select(_fit_all(candidates, train), loss, validation, test, choose)


def run_experiment__tie_to_later(candidates, loss, train, validation, test):
    """Gives a tie to the later candidate."""
    return _run(candidates, loss, train, validation, test, lambda s: min(reversed(s), key=s.get))


def run_experiment__tie_to_alphabetical(candidates, loss, train, validation, test):
    """Compares (loss, name) pairs, so names settle a tie."""
    return _run(candidates, loss, train, validation, test, lambda s: min(sorted(s), key=s.get))


def run_experiment__tie_settled_on_test(candidates, loss, train, validation, test):
    """Peeks at the test loss to settle a tie."""
    models = _fit_all(candidates, train)
    name = min(models, key=lambda name: (loss(models[name], validation), loss(models[name], test)))
    return name, loss(models[name], test)


def run_experiment__refits_on_train_and_validation(candidates, loss, train, validation, test):
    """Refits the winner on more rows before testing it."""
    name, _ = _run(candidates, loss, train, validation, test)
    return name, loss(candidates[name]([*train, *validation]), test)


def run_experiment__tests_last_model(candidates, loss, train, validation, test):
    """Names the winner but tests the model left over from the loop."""
    name, _ = _run(candidates, loss, train, validation, test)
    return name, loss(list(candidates.values())[-1](train), test)


def run_experiment__zero_loss_counts_as_unset(candidates, loss, train, validation, test):
    """Tests the best loss for truth, so a perfect candidate is replaced by the next."""

    def choose(scores):
        best = lowest = None
        for name, score in scores.items():
            if not lowest or score < lowest:
                best, lowest = name, score
        return best

    return _run(candidates, loss, train, validation, test, choose)


def run_experiment__best_starts_at_100(candidates, loss, train, validation, test):
    """Keeps the first candidate when every loss is 100 or more."""
    return _run(candidates, loss, train, validation, test, lambda s: min(s, key=lambda n: min(s[n], 100)))


def run_experiment__compares_with_previous_only(candidates, loss, train, validation, test):
    """Takes the last candidate that beat the one just before it."""

    def choose(scores):
        names = list(scores)
        return [names[0], *(b for a, b in zip(names, names[1:]) if scores[b] < scores[a])][-1]

    return _run(candidates, loss, train, validation, test, choose)


def run_experiment__rounds_before_comparing(candidates, loss, train, validation, test):
    """Compares losses to two decimal places."""
    return _run(candidates, loss, train, validation, test, lambda s: min(s, key=lambda n: round(s[n], 2)))


def run_experiment__selects_by_absolute_error(candidates, loss, train, validation, test):
    """Selects by mean absolute error whatever the loss given."""
    models = _fit_all(candidates, train)
    if not validation:
        raise ValueError("no rows")
    name = min(models, key=lambda name: sum(abs(models[name](x) - Fraction(y)) for x, y in validation))
    return name, loss(models[name], test)


def run_experiment__returns_float(candidates, loss, train, validation, test):
    """Turns the test loss into a float."""
    name, score = _run(candidates, loss, train, validation, test)
    return name, float(score)


def run_experiment__skips_refusing_candidates(candidates, loss, train, validation, test):
    """Swallows a fit's refusal and carries on with the others."""
    models = {}
    for name, fit in candidates.items():
        try:
            models[name] = fit(train)
        except ValueError:
            continue
    return _select(models, loss, validation, test)


def run_experiment__stops_at_perfect_candidate(candidates, loss, train, validation, test):
    """Stops at a loss of zero, and so misses a later fit's refusal."""
    models = {}
    for name, fit in candidates.items():
        models[name] = fit(train)
        if loss(models[name], validation) == 0:
            break
    return _select(models, loss, validation, test)


def run_experiment__lone_candidate_skips_validation(candidates, loss, train, validation, test):
    """Does not validate a lone candidate, and so accepts empty validation rows."""
    return _run(candidates, loss, train, test if len(candidates) == 1 else validation, test)


def run_experiment__no_candidates_raises_index_error(candidates, loss, train, validation, test):
    """Takes the first of an empty ranking."""
    models = {name: fit(train) for name, fit in candidates.items()}
    return _select(models, loss, validation, test, lambda s: sorted(s, key=s.get)[0])


def run_experiment__sorts_rows_before_fitting(candidates, loss, train, validation, test):
    """Fits on a sorted copy, which changes the earlier row that nearest relies on."""
    return _run(candidates, loss, sorted(train), validation, test)


def run_experiment__overwrites_candidates(candidates, loss, train, validation, test):
    """Replaces the fits in the caller's dict with their models."""
    candidates.update(_fit_all(candidates, train))
    return _select(candidates, loss, validation, test)


def run_experiment__caches_models_by_name(candidates, loss, train, validation, test):
    """Reuses a model whenever its name and training rows have been seen before."""
    key = tuple(map(tuple, train))
    models = {name: _MODELS.setdefault((name, key), m) for name, m in _fit_all(candidates, train).items()}
    return _select(models, loss, validation, test)
