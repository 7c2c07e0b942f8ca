"""The document: a roster, a fight, a clock and a log."""
