"""What the examples on whole trees share."""
