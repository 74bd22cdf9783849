"""Helpers for the operating system's processes: signals, logs, open files and child processes."""
