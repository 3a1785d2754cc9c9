"""Baselines, the gate and drift."""
