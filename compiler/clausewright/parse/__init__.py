"""Reading a governing document."""
