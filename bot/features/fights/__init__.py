"""Start, join, act in and end a fight, and treat the wounded."""
