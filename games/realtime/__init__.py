"""What every WebSocket of the site shares: the handshake, the outgoing queue, limits and the hub."""
