"""What an example works on: a bundled data set, or the user's own table."""
