"""A pytest plugin for `mutmut run`: the same examples every time, and no time spent shrinking them."""

from mlcheck.marking.examples import make_repeatable

make_repeatable(seed=0)
