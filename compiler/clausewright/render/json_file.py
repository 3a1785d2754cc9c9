"""JSON with a line for each item of a list, so that a diff shows which clause or case changed."""

from msgspec import json


def render_json_file(fields: dict[str, object]) -> bytes:
    encoder = json.Encoder()
    entries = []
    for key, value in fields.items():
        if value and isinstance(value, (list, tuple)):
            entries.append(b'"%b": [\n%b\n]' % (key.encode(), b",\n".join(map(encoder.encode, value))))
        else:
            entries.append(b'"%b": %b' % (key.encode(), json.format(encoder.encode(value), indent=2)))
    return b"{\n%b\n}\n" % b",\n".join(entries)
