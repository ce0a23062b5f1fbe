"""How the child words what went wrong."""

import re


class RefusalError(Exception):
    """The driver is still sound. The message is a sentence without its subject, the camera."""


def cause_of(error: BaseException) -> str:
    """On one line, and without the place in GenICam's source."""
    text = re.sub(r" : \w+ thrown.*|\(Message from the source: \)", "", str(error), flags=re.DOTALL)
    return " ".join(text.split()).rstrip(".") or type(error).__name__
