"""The viewer in the browser: served at `/`, or written as one file."""
