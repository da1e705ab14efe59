"""Making and changing characters."""
