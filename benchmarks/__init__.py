"""Speed, each figure against another from the same run. docs/performance.md has the results."""
