"""Walk through a roll, step by step."""
