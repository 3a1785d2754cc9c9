"""What every check is."""

from collections.abc import Iterator
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import astuple

from clausewright.model.inputs import InputType
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

PASS = Verdict("pass")


class Context(Protocol):
    """What grading may consult besides the transcript. Each method raises where it cannot answer."""

    @property
    def inputs(self) -> dict[str, InputType]: ...

    @property
    def escalation_tool(self) -> str | None:
        """Where there is one, a reply escalates by calling it and in no other way."""

    def read(self, path: str) -> str:
        """A project file's text, as it stands when the reply is graded."""

    def load(self, reference: str) -> Any:
        """The user's `module:name`, looked for beside the spec and then from the project root."""

    def judge(self, rubric: str, transcript: Transcript) -> tuple[int, str, str]:
        """The score from 1 to 5 under this rubric, its checked grounds, and the model that gave it."""


class Check(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, tag=True, tag_field="check"):
    """One assertion. Its repr is the Python that builds it, which is what a generated test shows."""

    def describe(self) -> str:
        """What is expected, to follow "The agent …": `mentions "85"`."""
        raise NotImplementedError

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        raise NotImplementedError

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        """A passing transcript, changed so that it breaks this check. Nothing, where none is known."""
        raise NotImplementedError

    @property
    def criterion(self) -> str:
        """The name under which results are kept and compared: `mentions`, or a property's or rubric's."""
        raise NotImplementedError

    def __repr__(self) -> str:
        values, defaults = astuple(self), self.__struct_defaults__
        required = len(values) - len(defaults)
        parts = [_literal(value) for value in values[:required]]
        for name, value, default in zip(
            self.__struct_fields__[required:], values[required:], defaults, strict=True
        ):
            # msgspec keeps an empty dict or list default as a factory.
            if value != (default.factory() if hasattr(default, "factory") else default):
                parts.append(f"{name}={_literal(value)}")
        return f"{type(self).__name__}({', '.join(parts)})"


def fail(detail: str, turn: int | None = None) -> Verdict:
    """`detail` follows "The agent …"."""
    return Verdict("fail", detail, turn=turn)


def _literal(value: Any) -> str:
    """Like repr, but with double quotes, and a raw string for a regular expression."""
    if isinstance(value, str):
        if '"' in value or not value.isprintable() or value.endswith("\\"):
            return repr(value)
        return f'r"{value}"' if "\\" in value else f'"{value}"'
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_literal(key)}: {_literal(item)}' for key, item in value.items())}}}"
    return repr(value)
