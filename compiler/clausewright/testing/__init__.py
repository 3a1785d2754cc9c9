"""What generated tests call, and the pytest hooks."""
