"""Making a roll, and changing it afterwards."""
