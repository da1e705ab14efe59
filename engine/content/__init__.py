"""The game's tables, as TOML that pydantic checks at start. Names and numbers only."""
