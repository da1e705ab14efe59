"""Mend mistakes: undo, Redo and fix."""
