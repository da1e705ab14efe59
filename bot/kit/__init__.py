"""The parts that every card is built from. Nothing here does I/O or knows a feature's cards."""
