"""Putting an attack together before it is made."""
