"""The campaign as a book to keep, and sheets to print."""
