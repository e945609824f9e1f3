"""Runs laws and tests on code, and marks the results. It knows no lesson and no function by name."""
