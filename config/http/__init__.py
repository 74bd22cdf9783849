"""The code that an HTTP request passes through before its view, and helpers for views."""
