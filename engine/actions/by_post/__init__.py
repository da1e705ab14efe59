"""A game that keeps moving while people are away: whom it waits on, and what is done for them."""
