"""Puts questions to people, and keeps their answers. The browser and the terminal both use it."""
