"""Reaching people who are not on the site, by Web Push and by mail."""
