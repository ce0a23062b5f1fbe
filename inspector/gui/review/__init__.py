"""Units that wait for an engineer."""
