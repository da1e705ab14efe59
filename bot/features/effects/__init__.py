"""Conditions, tracks, and what Talents add to a roll."""
