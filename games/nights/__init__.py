"""Games nights, the clubs that hold them, and tournaments, which are public nights."""
