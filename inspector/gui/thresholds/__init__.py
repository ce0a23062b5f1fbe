"""Thresholds and the grading table."""
