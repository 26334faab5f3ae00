"""Turns users' files into records. It finds what cannot be parsed or typed; dbt judges the values."""
