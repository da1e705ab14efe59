"""Look over the whole game: the party, the log, the GM's screen, the recap and posted cards."""
