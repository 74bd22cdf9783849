"""Clubs, their members and their leagues."""
