"""Rolls, their odds and their revisions."""
