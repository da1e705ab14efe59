"""Commands for a fight."""
