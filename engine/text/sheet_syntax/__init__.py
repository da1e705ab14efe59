"""The parts of the sheet reader: its fields, tokens, entries, and the rules on where free text ends."""
