"""What callers read: history, live events, options and signatures."""
