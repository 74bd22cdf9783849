"""Scorecards, on which people type in the results of games with real cards or dice."""
