"""Putting untrusted texts into a prompt so that none can end its own section."""

from hashlib import sha256


def delimited(sections: list[tuple[str, str]]) -> str:
    """Each text between tags that carry a hash of all the texts, which none of them can therefore hold.

    A hash, and not a random mark, so that the same texts make the same prompt.
    """
    mark = sha256(repr(sections).encode()).hexdigest()[:16]
    return "\n\n".join(f"<{name} {mark}>\n{text}\n</{name} {mark}>" for name, text in sections)
