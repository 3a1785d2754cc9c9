"""Reading cases, suite.yaml and hand-written tests."""
