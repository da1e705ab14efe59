"""What people do and look up, by feature. A feature imports only those below it in `pyproject.toml`."""
