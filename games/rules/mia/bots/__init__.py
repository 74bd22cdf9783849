"""The three bots. docs/bots.md gives their methods and strength."""
