"""Helpers for the database that no app owns."""
