"""Setting up a checkout and building a wheel. It runs before anything is installed."""
