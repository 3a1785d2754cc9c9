"""Reaching agents and models."""
