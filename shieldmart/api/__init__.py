"""The Python API, which the command line calls. Each method imports what it needs when it runs."""
