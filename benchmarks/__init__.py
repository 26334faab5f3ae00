"""Benchmarks. Each compares its figure with another from the same run. See docs/performance.md."""
