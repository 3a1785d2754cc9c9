"""Shadow windows, and the promotion that a full one earns."""
