"""The benchmarks of Defense."""
