"""Controls on sheets, gear and the builder."""
