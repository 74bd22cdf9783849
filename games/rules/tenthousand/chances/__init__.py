"""Chances of winning. Scores here are counted in steps of 50. docs/bots.md gives the method."""
