"""Speed targets, each as a ratio measured in one run. docs/performance.md has the results."""
