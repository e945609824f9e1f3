"""The laws. test_<function>.py is the specification of that function, most basic law first.

A law's name is its claim, its marker is its kind, and its docstring says why it holds. In
`assert a == b`, a is what came back and b is what was expected.
"""
