"""The three bots. Each sees only its seat's view. docs/bots.md gives their methods and their strength."""
