"""Words what the marts have decided: a recommendation, and whether the bars hold."""
