"""CADIC: the backbone, the coreset and its scores."""
