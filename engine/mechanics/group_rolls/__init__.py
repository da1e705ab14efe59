"""Who a card asks to roll, and where it stands."""
