"""The failures that users see. Each message gives the cause and the remedy."""

import difflib
from collections.abc import Iterable


class ForgeError(Exception):
    """A download, build or check failed."""

    exit_code = 1


class InputError(ForgeError):
    """A flag or a file from the user is wrong."""

    exit_code = 2


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append that names the nearest choice, or nothing if none is near."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(word.lower(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
