"""Demo data, which gives a new site something to look at."""
