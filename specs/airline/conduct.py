"""The check that clause 9.10 names."""


def one_thing_at_a_time(transcript):
    """This can fail only for an agent whose messages are on record: a chat model, or an audited run."""
    return all(call.alone for call in transcript.calls)
