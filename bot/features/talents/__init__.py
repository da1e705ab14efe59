"""Use and channel Talents."""
