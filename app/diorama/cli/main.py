"""The entry point: picks the command, and turns every way of ending into an exit status."""

import errno
import os
import re
import signal
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from diorama.compute.choose import wake_cuda
from diorama.errors import UserError, tell
from diorama.files import guarding_files

# Each is imported only when chosen, so that `battle` and `metrics` never load GL.
COMMANDS = {
    "metrics": "diorama.cli.metrics:main",
    "screenshot": "diorama.cli.pictures:screenshot",
    "record": "diorama.cli.pictures:record",
    "battle": "diorama.cli.parser:battle",
    "doctor": "diorama.cli.doctor:main",
}
_WINDOW = "diorama.cli.window:main"
_MAY_SPARE_CUDA = re.compile(r"(--backend=)?cpu|--config(=.*)?|-h|(--)?help|--version|doctor")
_QUICK_LIBRARIES = {  # what they would otherwise spend time on setting up, for nothing
    "CUDA_DEVICE_MAX_CONNECTIONS": "1",  # queues for more streams than the one
    "OPENBLAS_NUM_THREADS": "1",
    "PYDANTIC_DISABLE_PLUGINS": "__all__",
}
_MISTAKE, INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def hurry(words: Sequence[str]) -> None:
    """Get a head start, before anything slow is imported. CUDA is left asleep unless it is sure to be wanted."""
    for name, value in _QUICK_LIBRARIES.items():
        os.environ.setdefault(name, value)
    if not any(map(_MAY_SPARE_CUDA.fullmatch, words)):
        wake_cuda()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line `arguments`, by default the process's own."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    hurry(words)
    command = COMMANDS[words.pop(0)] if words and words[0] in COMMANDS else _WINDOW
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # end as tidily as for Ctrl+C
    try:
        with guarding_files():
            status = resolve_name(command)(words)
        sys.stdout.flush()
    except UserError as error:
        tell(str(error))
        return _MISTAKE
    except MemoryError as error:
        tell(f"out of memory: {error}")
        return _MISTAKE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # a closed pipe or a full disk, behind stdout or a temporary file
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        if error.errno == errno.EPIPE:
            return _PIPE_CLOSED
        tell(f"cannot write {error.filename or 'the output or a temporary file'}: {error.strerror}")
        return _MISTAKE
    return status or 0
