"""GURPS Character Sheet files: JSON 1, 2, 4 and 5, and the XML before them."""
