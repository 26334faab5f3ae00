"""Draws the marts: figures, latest.json and the page. It computes no metric."""
