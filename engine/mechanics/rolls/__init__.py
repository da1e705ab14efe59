"""From a typed roll to its dice, costs and consequences."""
