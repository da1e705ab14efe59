"""What is stored. These shapes are a file format too: add fields with defaults, and never rename one."""
