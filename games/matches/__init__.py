"""Matches: setting up a table, its log of moves, its clocks, and the API and socket that serve it."""
