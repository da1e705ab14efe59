"""Play an encounter many times over, by the real actions, at a table that is only in memory."""
