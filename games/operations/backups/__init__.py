"""Backups, in one format for both databases. Restoring one into the other database moves a site."""
