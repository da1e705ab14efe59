"""Cards that ask for rolls."""
