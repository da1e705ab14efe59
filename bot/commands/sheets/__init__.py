"""Commands about a character."""
