"""The ranked queue: tickets, pairing, and bans for not turning up."""
