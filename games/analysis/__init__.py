"""Analyses of finished matches, hints during play, and a second try at a player's mistakes."""
