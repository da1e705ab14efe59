"""What every feature's commands and controls are declared with."""
