"""The project's settings and entry points, and the helpers that every app shares."""

__version__ = "0.2.0"
