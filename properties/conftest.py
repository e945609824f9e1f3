"""These hooks give each law mlcheck's search: every small task, and then many others."""

from mlcheck.search.hooks import pytest_runtest_call, pytest_terminal_summary  # noqa: F401
