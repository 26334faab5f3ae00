"""Drives the simulator under a shield, and records its episodes. It computes no metric."""
