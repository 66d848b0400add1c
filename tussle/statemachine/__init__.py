"""What may happen next. Nothing here reads a clock, the network or a global random source."""
