"""Fights, turns and Reactions."""
