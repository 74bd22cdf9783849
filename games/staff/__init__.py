"""The admin site, in which moderators and hosts work."""
