"""The solution of the classic game for two. `python -m games.rules.mia.duel` rebuilds and measures it."""
