"""Safe to skip: logarithms that never break a tie.

In floats, log(6) and log(2) + log(3) can differ in the last digit. Here only
the logarithms of primes are rounded, each to a whole number of tiny units, and
all others are sums of those. So sums that are equal on paper are equal here.
"""

from decimal import Context
from functools import cache
from math import isqrt

DIGITS = Context(prec=32)
UNITS = 10**30


@cache
def log(n: int) -> int:
    for factor in range(2, isqrt(n) + 1):
        if n % factor == 0:
            return log(factor) + log(n // factor)
    return int(DIGITS.multiply(DIGITS.ln(n), UNITS))


@cache
def n_log_n(n: int) -> int:
    return n and n * log(n)
