"""The operator's page: the running line."""
