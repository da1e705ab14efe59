"""Declare an attack, react to it, and work out what it does."""
