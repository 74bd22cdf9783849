"""Table talk. It is kept apart from the log, so that it can be hidden and deleted."""
