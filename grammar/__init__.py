"""The Lark grammars of the document language."""
