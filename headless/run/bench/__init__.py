"""Benchmarks of whole runs, and of the table check."""
