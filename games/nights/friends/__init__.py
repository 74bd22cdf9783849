"""A friends' table, which is a night with one table and no programme."""
