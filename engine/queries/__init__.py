"""Looking things up. A query gets a table that cannot write."""
