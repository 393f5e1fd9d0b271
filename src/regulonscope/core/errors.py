"""The one error that users are meant to see."""


class UserError(Exception):
    """A mistake in the user's input. The message is one line that names the file and the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.splitlines()))  # it may quote the user's own text
