"""Devices, preferences and the audit log."""
