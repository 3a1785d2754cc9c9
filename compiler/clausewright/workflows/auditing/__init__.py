"""Recorded conversations, checked against the document."""
