"""The compile pipeline."""
