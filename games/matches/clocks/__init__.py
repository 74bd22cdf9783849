"""A match's clocks: deadlines, pauses, and the time that is given back after an outage."""
