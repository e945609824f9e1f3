"""The laws. test_<function>.py specifies that function, and test_every_function.py holds what all share.

A law's name is its claim, its marker is its kind, and its docstring says why it holds. In
`assert a == b`, a is what came back and b is what was expected. A law marked `corollary` follows
from the others, so it gets a shorter search.
"""
