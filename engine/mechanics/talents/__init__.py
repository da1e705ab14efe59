"""What a Talent costs, when it can be used, and what it adds to a roll."""
