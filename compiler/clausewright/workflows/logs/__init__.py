"""Production logs, as audit, shadow and incident read, grade and replay them."""
