"""Telling people what needs them. `sources` works that out; banners, the inbox, push and mail show it."""
