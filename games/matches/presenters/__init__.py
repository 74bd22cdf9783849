"""Turning matches into what the API and the sockets send."""
