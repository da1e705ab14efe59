"""Set a chronicle or a sheet as HTML."""
