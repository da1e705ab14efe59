"""Searches of the log."""
