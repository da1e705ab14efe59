"""Commands about the game as a whole."""
