"""The parts of a simulated panel and its station."""
