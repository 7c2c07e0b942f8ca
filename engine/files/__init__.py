"""Our file format, and readers for the formats of other tools."""
