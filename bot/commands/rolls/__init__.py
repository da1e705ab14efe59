"""Commands that roll."""
