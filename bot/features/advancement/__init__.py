"""Awards, and what XP buys."""
