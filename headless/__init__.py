"""Play without a window: bots, benchmarks and what they report."""
