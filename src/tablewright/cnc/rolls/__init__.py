"""The rules that need only numbers and dice."""
