"""Timings and sweeps. pytest does not run these; see docs/benchmarks.md."""
