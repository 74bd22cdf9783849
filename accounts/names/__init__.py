"""Usernames and nicknames: which are allowed, and how they are shown."""
