"""Steps that several actions share. Nobody calls these directly."""
