"""Make, edit and look at characters."""
