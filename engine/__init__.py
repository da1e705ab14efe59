"""The game: its rules, what people type, what they may do, and where it is kept."""
