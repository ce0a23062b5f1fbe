"""Adding, setting up and retiring products."""
