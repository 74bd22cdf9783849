"""Sockets: the consumer, the rooms that hold them, and the thread that commits their moves."""
