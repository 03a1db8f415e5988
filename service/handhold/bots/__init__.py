"""Chat bots. Each is a client of the HTTP API and imports nothing else of Handhold, so this package can be copied."""
