"""plan.json, with a line for each clause and case, so that a diff shows which of them changed."""

from msgspec import json, structs

from clausewright.plan import Plan


def render_plan(plan: Plan) -> bytes:
    encode = json.Encoder().encode
    entries = []
    for key, value in structs.asdict(plan).items():
        if value and isinstance(value, (list, tuple)):
            entries.append(b'"%b": [\n%b\n]' % (key.encode(), b",\n".join(map(encode, value))))
        else:
            entries.append(b'"%b": %b' % (key.encode(), json.format(encode(value), indent=2)))
    return b"{\n%b\n}\n" % b",\n".join(entries)
