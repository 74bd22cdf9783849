"""Mia: a bluffing game with two dice under a cup."""
