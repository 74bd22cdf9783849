"""A match's socket: its consumer, the rooms that hold the sockets, and the thread that commits moves."""
