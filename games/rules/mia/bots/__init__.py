"""The three bots. docs/bots/mia.md gives their methods and strength."""
