"""The steps of an undo: what it means, what must go with it, and what it may leave behind."""
