"""Draws the marts: figures, latest.json, the page and the console summary. It computes no metric."""
