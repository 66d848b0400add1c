"""JSON Schemas from which other languages' tools can generate types. OpenAPI is built on them."""
