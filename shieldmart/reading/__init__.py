"""Reads the marts, and turns their values into text and JSON."""
