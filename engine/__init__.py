"""Everything that Woundtrack knows and does, without a window."""

__version__ = "1.0.0"
