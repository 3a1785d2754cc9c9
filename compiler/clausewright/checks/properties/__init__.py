"""Deterministic properties of structured output."""
