"""Approval gates. The built-in one only gathers answers, and the model int_vectors decides."""
