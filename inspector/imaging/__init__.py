"""Decoding, pixel formats and drawing."""
