"""What each form of clause requires."""
