"""The parts of the window. They hold no rules."""
