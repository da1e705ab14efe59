"""Contests, extended checks and the GM's requests."""
