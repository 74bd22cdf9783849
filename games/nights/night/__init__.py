"""Running one games night: its players, rounds and timers."""
