"""Wrong versions of fit_majority, each with one fault."""

from collections import Counter
from itertools import groupby

_LAST = {}
_BY_ID = {}
_BY_SET = {}


def _labels(train):
    if not train:
        raise ValueError("no rows")
    return [y for _, y in train]


def _winner(train):
    labels = _labels(train)
    return int(2 * sum(labels) > len(labels))


def _constant(value):
    return lambda x: value


def fit_majority__tie_to_largest(train):
    """Predicts 1 on a tie."""
    labels = _labels(train)
    return _constant(int(labels.count(1) >= labels.count(0)))


def fit_majority__tie_to_first_seen(train):
    """Leaves ties to Counter, which favours the first label it met."""
    return _constant(Counter(_labels(train)).most_common(1)[0][0])


def fit_majority__tie_to_lowest_x(train):
    """Gives a tie to the label of the smallest row, not the smallest label."""
    labels = _labels(sorted(train))
    return _constant(max(labels, key=labels.count))


def fit_majority__rounds_half_the_rows(train):
    """Needs more ones than round(n / 2), which is one too many for n = 3, 7, 11 and so on."""
    labels = _labels(train)
    return _constant(int(sum(labels) > round(len(labels) / 2)))


def fit_majority__whole_percent(train):
    """Rounds the share of ones down to a whole percent, so 26 out of 51 looks like a tie."""
    labels = _labels(train)
    return _constant(int(sum(labels) * 100 // len(labels) > 50))


def fit_majority__drops_duplicate_rows(train):
    """Counts repeated rows once."""
    return _constant(_winner(set(map(tuple, train))))


def fit_majority__one_vote_for_each_x(train):
    """Passes the rows through a dict, keeping the last label for each x."""
    return _constant(_winner(dict(train).items()))


def fit_majority__longest_run(train):
    """Groups the labels without sorting them first."""
    runs = [(-len(list(run)), label) for label, run in groupby(_labels(train))]
    return _constant(min(runs)[1])


def fit_majority__ignores_x_zero(train):
    """Tests x for truth, so rows at x = 0 cast no vote."""
    _labels(train)
    votes = [y for x, y in train if x]
    return _constant(int(votes.count(1) > votes.count(0)))


def fit_majority__refuses_one_class(train):
    """Refuses rows whose labels all agree."""
    if len(set(_labels(train))) < 2:
        raise ValueError("need both classes")
    return _constant(_winner(train))


def fit_majority__empty_predicts_zero(train):
    """Answers for no rows instead of refusing."""
    return _constant(_winner(train) if train else 0)


def fit_majority__refuses_late(train):
    """Refuses no rows only when the model is called."""
    rows = list(train)
    return lambda x: _winner(rows)


def fit_majority__keeps_callers_list(train):
    """Counts the caller's list afresh at every prediction."""
    _labels(train)
    return lambda x: _winner(train)


def fit_majority__sorts_callers_rows(train):
    """Sorts the caller's list by label to read off the middle one."""
    _labels(train)
    train.sort(key=lambda row: row[1])
    return _constant(train[(len(train) - 1) // 2][1])


def fit_majority__models_share_label(train):
    """Keeps the label in a global, so a later fit changes earlier models."""
    _LAST["label"] = _winner(train)
    return lambda x: _LAST["label"]


def fit_majority__cached_by_list_identity(train):
    """Returns the old model when the same list is edited and fitted again."""
    label = _winner(train)
    if _BY_ID.get("rows") is not train:
        _BY_ID.update(rows=train, label=label)
    return _constant(_BY_ID["label"])


def fit_majority__cached_by_set_of_rows(train):
    """Caches on the set of rows, which forgets how often each occurs."""
    return _constant(_BY_SET.setdefault(frozenset(map(tuple, train)), _winner(train)))
