"""Plays guessed deals out at speed, for the hard bot and the coach.

Importing `compiling`, `loop`, `position` or `race` loads Numba, which is slow. Other modules therefore import
them inside the functions that need them.
"""
