"""The use cases: teach, inspect, replay and evaluate."""
