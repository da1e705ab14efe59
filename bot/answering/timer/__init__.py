"""The timer of deadlines: the minute's check, and what it posts."""
