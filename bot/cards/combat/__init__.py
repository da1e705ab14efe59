"""Attacks and the Count."""
