"""Foes that play themselves."""
