"""Live examples on any subject: control values in, a scene out."""
