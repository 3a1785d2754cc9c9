"""Starting a document, and numbering its text."""
