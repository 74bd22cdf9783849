"""Analyses of finished matches, hints during play, a second try at mistakes, and advice on any position."""
