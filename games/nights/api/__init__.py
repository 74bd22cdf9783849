"""Thin views over the services of nights and clubs."""
