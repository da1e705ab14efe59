"""Controls for the game as a whole."""
