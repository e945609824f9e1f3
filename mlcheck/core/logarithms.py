"""Logarithms that never break a tie.

In floats, log(6) and log(2) + log(3) can differ in the last digit. Here only the logarithms of
primes are rounded, each to a whole number of tiny units, and all others are sums of those. A
number has just one set of prime factors, so sums that are equal on paper are equal here.
"""

from decimal import Context
from functools import cache

DIGITS = Context(prec=32)
UNITS = 10**30


@cache
def log_of_prime(prime: int) -> int:
    return int(DIGITS.multiply(DIGITS.ln(prime), UNITS))


def log(n: int) -> int:
    total, factor = 0, 2
    while factor * factor <= n:
        if n % factor == 0:
            total, n = total + log_of_prime(factor), n // factor
        else:
            factor += 1
    return total + log_of_prime(n)


def n_log_n(n: int) -> int:
    return n and n * log(n)
