"""The typing assistant: suggestions, corrections and a writer's session."""
