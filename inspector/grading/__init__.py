"""From scores to limits, defects and verdicts."""
