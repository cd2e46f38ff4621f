"""What the examples on classification metrics share."""
