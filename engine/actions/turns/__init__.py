"""The Count's clock: whose turn it is, and who is hidden."""
