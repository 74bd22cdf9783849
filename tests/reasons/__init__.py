"""Checks what the coach says against the position, with code that shares nothing with its reasons."""
