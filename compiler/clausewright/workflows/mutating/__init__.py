"""Misbehaviours made from a passing run, to show that its cases can fail."""
