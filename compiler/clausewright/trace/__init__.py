"""Tracing clauses to cases and back."""

from clausewright.trace.tracing import Traced, trace

__all__ = ["Traced", "trace"]
