class ShieldmartError(Exception):
    """A failure whose message names the cause and the remedy, shown without a traceback."""
