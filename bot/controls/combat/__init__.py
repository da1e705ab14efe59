"""Controls in a fight."""
