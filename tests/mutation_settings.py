"""A pytest plugin for `mutmut run`: the same examples every time, and no time spent shrinking them."""

from hypothesis import Phase, settings

from mlcheck.search import shrinking

settings.register_profile(
    "mutation", derandomize=True, deadline=None, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("mutation")
shrinking.MOST_TRIES = 0
