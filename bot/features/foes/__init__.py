"""NPCs from the bestiary, and saved encounters."""
