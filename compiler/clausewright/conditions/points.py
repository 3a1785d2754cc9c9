"""Values as points on a scale: an ordered value counts its smallest units, so its neighbours are ±1."""

from datetime import date
from decimal import Decimal

from clausewright.model.inputs import InputType

Point = int | str
Points = dict[str, Point]


def to_point(text: str, input_type: InputType) -> Point:
    value = input_type.read(text)
    if isinstance(value, date):
        return value.toordinal()
    if isinstance(value, Decimal):
        numerator, denominator = value.as_integer_ratio()
        scale: int = 10**input_type.places
        return numerator * scale // denominator
    return value


def to_text(point: Point, input_type: InputType) -> str:
    if isinstance(point, str):
        return point
    if input_type.kind == "date":
        return date.fromordinal(point).isoformat()
    return input_type.write(
        Decimal(f"{point}e-{input_type.places}") if input_type.kind == "decimal" else point
    )


def any_point(input_type: InputType) -> Point:
    if input_type.kind in ("text", "one of"):
        return next(iter(input_type.choices), "")
    return 1 if input_type.kind == "date" else 0


def exists(point: Point, input_type: InputType) -> bool:
    return input_type.kind != "date" or 1 <= int(point) <= date.max.toordinal()


def to_points(facts: dict[str, str], inputs: dict[str, InputType]) -> Points:
    return {name: to_point(text, inputs[name]) for name, text in facts.items() if name in inputs}
