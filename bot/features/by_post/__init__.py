"""Play by post: reminders, orders, catching up and speaking in character."""
