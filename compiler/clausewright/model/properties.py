"""How suite.yaml declares a property."""

from clausewright.model.cases import Written


class Property(Written, frozen=True, tag_field="type"):
    pass


class ValidJson(Property, frozen=True, tag="valid-json"):
    pass


AnyProperty = ValidJson
