"""Exact distributions and chances, from the same tree that the roller plays."""
