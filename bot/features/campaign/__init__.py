"""A campaign as a whole: its settings, its Tension Pool and its data."""
