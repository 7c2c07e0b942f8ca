"""A sheet as tables of text: what each cell shows, and what typing in it does."""
