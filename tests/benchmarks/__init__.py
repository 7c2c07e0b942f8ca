"""Timings and ordeals, which are run by hand: `python -m tests.benchmarks`."""
