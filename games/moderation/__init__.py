"""Reports, sanctions, appeals and privacy, and the admin site in which moderators work."""
