"""Stat lines pasted from a module, a blog or a PDF, read into sheet records."""

from tablewright.cnc.statlines.reader import read_stat_lines, read_stats

__all__ = ["read_stat_lines", "read_stats"]
