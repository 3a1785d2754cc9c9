"""Running scenarios on an agent."""
