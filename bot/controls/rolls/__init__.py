"""Controls on rolls, panels and Talents."""
