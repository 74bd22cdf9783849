"""The API views for nights and clubs."""
