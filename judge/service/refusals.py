"""Why a request is turned down. Plain `InputError` is for one that makes no sense."""

from judge.model.errors import InputError, JudgeError


class NotFound(InputError):
    """It does not exist, or is not this person's to know of."""


class NotAllowed(InputError):
    """Not for this person, or not at this time."""


class NotSignedIn(InputError):
    pass


class Conflict(InputError):
    """Someone else has changed it since the form was shown."""


class TooLarge(InputError):
    pass


class TooFast(InputError):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"too many {what}; try again in {seconds} s")
        self.seconds = seconds


class NotSaved(JudgeError):
    """The disk took no more, and nothing was changed."""
