"""The path of an HTTP request before its view, and helpers for views."""
