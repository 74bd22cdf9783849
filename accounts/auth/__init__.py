"""Signing up, signing in, sessions and API tokens."""
