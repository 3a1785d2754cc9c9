"""The escalation rate."""

from math import sqrt

from clausewright.model.transcript import Transcript

_Z = 1.959963984540054  # leaves 2.5% of the normal distribution in each tail


def wilson(k: int, n: int) -> tuple[float, float]:
    """The 95% Wilson score interval of k in n, as fractions."""
    if n == 0:
        return 0.0, 1.0
    centre = (k + _Z**2 / 2) / (n + _Z**2)
    margin = _Z * sqrt(k * (n - k) / n + _Z**2 / 4) / (n + _Z**2)
    return (centre - margin if k else 0.0), (centre + margin if k < n else 1.0)


def escalated(transcript: Transcript) -> bool:
    return any(turn.outcome == "escalate" for turn in transcript.turns)
