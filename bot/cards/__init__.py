"""A result goes in and a message comes out. Nothing here does I/O."""
