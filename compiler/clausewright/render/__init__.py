"""Turning a plan into files."""
