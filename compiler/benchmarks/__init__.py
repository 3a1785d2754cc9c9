"""Times Clausewright beside its peers. Not part of the installed package; see docs/speed.md."""
