"""The attack panel: a player's choices, and the roll that they would make."""
