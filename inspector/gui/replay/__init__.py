"""Inspecting a folder offline."""
