"""Strong play for any rules and any number of players that `duel` does not cover.

It solves a simplified round when that round is first needed.
"""
