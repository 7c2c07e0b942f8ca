"""Qt models over the document."""
