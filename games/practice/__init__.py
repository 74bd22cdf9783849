"""Practice for a single player: puzzles, habits, and a rating against the house bots."""
