"""Approval gates. The built-in one only gathers answers: models/intermediate/gates/int_vectors.sql decides."""
