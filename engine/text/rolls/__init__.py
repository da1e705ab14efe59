"""Read a typed roll, or plain dice."""
