"""Foes that a GM keeps ready: how they are typed, found again and brought to a fight."""
