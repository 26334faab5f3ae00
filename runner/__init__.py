"""Writes records by running something: the simulator and the judges. It computes no metric."""
