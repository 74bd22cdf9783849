"""What a lone player comes back for: puzzles, and a rating against the house bots."""
