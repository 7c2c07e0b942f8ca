"""Dialogs. Each is loaded when it is first opened."""
