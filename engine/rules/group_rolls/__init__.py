"""How several rolls make one result."""
