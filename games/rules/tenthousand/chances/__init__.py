"""Chances of winning. Scores here are counted in steps of 50. docs/bots/tenthousand.md gives the method."""
