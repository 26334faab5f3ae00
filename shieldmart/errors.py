class ShieldmartError(Exception):
    """A failure whose message names the cause and the remedy, shown without a traceback."""


class UsageError(ShieldmartError, ValueError):
    """An argument is not valid, or does not go with another."""
