"""The classic game for two, solved. `python -m games.rules.mia.duel` regenerates and measures the table."""
