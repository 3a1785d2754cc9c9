"""What users do with a compiled suite: mutate, audit, gate, shadow and the rest."""
