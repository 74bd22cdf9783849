"""Practice for a single player: puzzles, and a rating against the house bots."""
