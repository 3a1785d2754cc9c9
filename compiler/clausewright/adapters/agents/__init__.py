"""Each kind of agent: a Python function, a command, an HTTP endpoint or a chat model."""
