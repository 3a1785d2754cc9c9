"""An agent's own tools, brought under the harness."""
