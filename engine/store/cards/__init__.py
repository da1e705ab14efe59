"""Where cards were posted, and which must yet be posted or blanked."""
