"""Reading Anki's packages, its text exports and its HTML."""
