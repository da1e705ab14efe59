"""One transaction: the table, its ledger, taking back, and who may see or do what."""
