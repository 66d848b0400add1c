"""The HTTP API and the viewer."""
