"""Who is where, and the passing of time."""
