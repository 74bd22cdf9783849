"""Scripts that set up a checkout and build a wheel. The set-up runs before any package is installed."""
