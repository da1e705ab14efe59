"""Read items and weapons, and work out what they amount to."""
