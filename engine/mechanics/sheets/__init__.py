"""Steps that change a sheet or the roster."""
