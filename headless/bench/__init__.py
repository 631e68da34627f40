"""Benchmarks of the tick."""
