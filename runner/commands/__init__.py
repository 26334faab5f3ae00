"""One module per family of commands: their flags, and the calls that they make."""
