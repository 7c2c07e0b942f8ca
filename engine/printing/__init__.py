"""PDF layouts."""
