"""Wrong versions of fit_stump, each with one fault."""

_LAST = {}
_BY_XS = {}


def _need(train):
    if not train:
        raise ValueError("no rows")


def _mistakes(train, cut):
    return sum(int(x >= cut) != y for x, y in train)


def _best(train, cuts=range(22), cost=_mistakes):
    _need(train)
    return min(cuts, key=lambda cut: cost(train, cut))


def _stump(cut):
    return lambda x: int(x >= cut)


def fit_stump__tie_to_largest(train):
    """Takes the largest of the best cuts."""
    return _stump(_best(train, range(21, -1, -1)))


def fit_stump__never_tries_21(train):
    """Stops at cut 20, so it always predicts 1 at x = 20."""
    return _stump(_best(train, range(21)))


def fit_stump__never_tries_0(train):
    """Starts at cut 1, so it always predicts 0 at x = 0."""
    return _stump(_best(train, range(1, 22)))


def fit_stump__cuts_only_at_seen_x(train):
    """Tries only 0, the training x and one past them, missing the smallest cut in a gap."""
    _need(train)
    xs = sorted(x for x, _ in train)
    return _stump(_best(train, [0, *xs, xs[-1] + 1]))


def fit_stump__starts_at_lowest_x(train):
    """Tries no cut below the lowest training x."""
    _need(train)
    return _stump(_best(train, range(min(train)[0], 22)))


def fit_stump__strict_when_predicting(train):
    """Chooses the cut with >= but predicts with >."""
    cut = _best(train)
    return lambda x: int(x > cut)


def fit_stump__stops_at_first_rise(train):
    """Stops searching as soon as the mistakes go up."""
    stop = next((c for c in range(21) if _mistakes(train, c + 1) > _mistakes(train, c)), 21)
    return _stump(_best(train, range(stop + 1)))


def fit_stump__cut_zero_counts_as_unset(train):
    """Tests the best cut for truth, so cut 0 is always replaced."""
    _need(train)
    best = None
    for cut in range(22):
        if not best or _mistakes(train, cut) < _mistakes(train, best):
            best = cut
    return _stump(best)


def fit_stump__best_starts_at_21_mistakes(train):
    """Starts the best score at the number of the last cut, too low for large noisy data."""
    _need(train)
    best, fewest = 0, 21
    for cut in range(22):
        if _mistakes(train, cut) < fewest:
            best, fewest = cut, _mistakes(train, cut)
    return _stump(best)


def fit_stump__compares_mistakes_as_text(train):
    """Orders the counts of mistakes as strings, so 10 beats 9."""
    return _stump(_best(train, cost=lambda rows, cut: str(_mistakes(rows, cut))))


def fit_stump__drops_duplicate_rows(train):
    """Counts repeated rows once."""
    return _stump(_best(set(map(tuple, train))))


def fit_stump__may_flip_direction(train):
    """Predicts 1 below the cut when that makes fewer mistakes."""
    flipped = [(x, 1 - y) for x, y in train]
    up, down = _best(train), _best(flipped)
    if _mistakes(flipped, down) < _mistakes(train, up):
        return lambda x: int(x < down)
    return _stump(up)


def fit_stump__refuses_one_x(train):
    """Borrows the line's refusal of rows with one distinct x."""
    if len({x for x, _ in train}) < 2:
        raise ValueError("need two distinct x")
    return _stump(_best(train))


def fit_stump__accepts_empty(train):
    """Returns cut 0 for no rows."""
    return _stump(_best(train) if train else 0)


def fit_stump__sorts_callers_rows(train):
    """Sorts the caller's list."""
    train.sort()
    return _stump(_best(train))


def fit_stump__keeps_callers_list(train):
    """Searches the caller's list afresh at every prediction."""
    _need(train)
    return lambda x: int(x >= _best(train))


def fit_stump__models_share_cut(train):
    """Keeps the cut in a global, so a later fit changes earlier models."""
    _LAST["cut"] = _best(train)
    return lambda x: int(x >= _LAST["cut"])


def fit_stump__cache_ignores_labels(train):
    """Caches the cut on the x values alone."""
    return _stump(_BY_XS.setdefault(tuple(x for x, _ in train), _best(train)))
