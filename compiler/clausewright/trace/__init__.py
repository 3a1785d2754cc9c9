"""Tracing clauses to cases and back."""
