"""A model as the judge of replies."""
