"""How well the judge agrees with a labelled set, and whether that is enough to trust it."""
