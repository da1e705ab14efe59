"""Play by post: calls, reminders, the bot's answers for players, and speaking in character."""
