"""Past units, and statistics of them."""
