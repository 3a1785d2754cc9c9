"""The Jinja templates of every generated file."""
