"""Pure functions and frozen values. Dice are passed in, and the editions are data."""
