"""Turns users' files into records. Importers catch parse and type errors; dbt validates the values."""
