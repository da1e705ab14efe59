"""Discord, and nothing about the rules."""
