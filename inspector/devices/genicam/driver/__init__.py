"""The child process, where a vendor's driver may hang or crash without harm to the station."""
