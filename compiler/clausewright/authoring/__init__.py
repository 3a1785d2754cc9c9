"""Helping an author start, number, explain and review a document."""
