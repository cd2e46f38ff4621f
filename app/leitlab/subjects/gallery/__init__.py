"""The examples, one to a file."""
