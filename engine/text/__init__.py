"""What people type, turned into typed values. Anything ambiguous is refused."""
