"""The campaign's notes, with their pictures and clocks."""
