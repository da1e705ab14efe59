"""What people do and look up, by feature. `pyproject.toml` gives the order in which features may import."""
