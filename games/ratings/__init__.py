"""Ratings, statistics and match histories, all derived from the finished matches."""
