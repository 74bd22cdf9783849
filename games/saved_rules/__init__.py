"""House rules that a player has named and saved."""
