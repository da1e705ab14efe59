"""The pieces of a typed list of modifiers."""
