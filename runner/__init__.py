"""Writes records: from simulated episodes, or from a user's files. It computes no metric."""
