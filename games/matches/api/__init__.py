"""Thin views over the match services, and the shapes that OpenAPI shows."""
