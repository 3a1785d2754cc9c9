"""Skeletons, as entries to append to cases.yaml."""

import json
import re
from textwrap import wrap

from clausewright.plan.skeleton import Skeleton
from clausewright.render.environment import environment

_PLAIN = re.compile(r"-?\w([\w .-]*\w)?")
_WIDTH = 100


def render_skeletons(skeletons: list[Skeleton]) -> str:
    template = environment().get_template("skeletons.yaml.j2")
    return template.render(skeletons=skeletons, comment=_comment, scalar=_scalar)


def _comment(text: str) -> str:
    """YAML refuses control characters even in a comment, and several of them would end it."""
    line = text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
    lines = [line] if len(line) <= _WIDTH else wrap(line, _WIDTH, break_on_hyphens=False)
    return "# " + "\n  #   ".join(lines)


def _scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() != "null":
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())
