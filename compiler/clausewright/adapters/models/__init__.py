"""Asking a model, in OpenAI's protocol or Anthropic's."""
