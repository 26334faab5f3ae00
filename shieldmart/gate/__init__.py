"""Approval gates. The built-in one only gathers answers, and the dbt model int_vectors decides."""
