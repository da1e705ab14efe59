"""Running the game as a whole."""
