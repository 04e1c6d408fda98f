"""The one error that every stage raises for a fault in its input."""


class BadInput(ValueError):
    """The user's input cannot be used. The message is one line that names the cause."""
