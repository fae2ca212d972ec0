"""Text to tree. Whatever is not understood is an error with its position; nothing is skipped."""

from tablewright.dice.notation.expressions import parse

__all__ = ["parse"]
