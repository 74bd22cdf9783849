"""Guessed deals, played out at speed. Importing its modules loads Numba, so only code that thinks does."""
