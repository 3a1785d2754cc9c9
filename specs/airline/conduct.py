"""The check that clause 9.10 names."""


def one_thing_at_a_time(transcript):
    for call in transcript.calls:
        if call.alone is None:
            raise LookupError("the agent must report its `messages`, which alone can show this")
        if not call.alone:
            return False, f"in turn {call.turn}, `{call.tool}` shared its message with text or another call"
    return True
