"""What the examples on a single split share."""
