"""What characters carry."""
