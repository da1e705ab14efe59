"""Requests, contests and extended checks, and revealing what is secret."""
