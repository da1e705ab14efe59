"""What Mettle buys."""

DESPERATION_COST = 2
