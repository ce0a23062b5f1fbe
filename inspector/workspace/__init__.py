"""The folder that holds everything a station knows."""
