"""How Diorama speaks to its user on stderr."""

import sys


class UserError(Exception):
    """A mistake the user can mend. The command line prints it as one line and exits with status 2."""


def tell(message: str) -> None:
    """Print one line on stderr, which leaves stdout to results."""
    print("diorama:", *message.splitlines(), file=sys.stderr)
