"""The figures of a fight."""
