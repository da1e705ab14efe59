"""Make a roll, and change it afterwards."""
