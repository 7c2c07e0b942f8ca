"""Threshold Injury, played on one character at a time."""
