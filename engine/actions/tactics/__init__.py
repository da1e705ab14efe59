"""Choose and take a fighter's turn through the real actions, for a rehearsal and for foes that play themselves."""
