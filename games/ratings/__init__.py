"""Ratings, statistics and match histories: projections of the finished matches."""
