"""The candidate, the versions and the coreset."""
