"""Opens what a command needs, in the order that lets it all close safely."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from diorama.cli.options import Options
from diorama.cli.parser import Parser, number
from diorama.cli.progress import progress_bar
from diorama.compute.choose import open_backend
from diorama.viewer.session import Session

MAX_STEPS = 10**18


def add_steps(parser: Parser, default: str) -> None:
    """Give a command `--steps`."""
    text = f"steps to take after the keys; by default {default}"
    parser.add_argument("--steps", type=number(int, 0, MAX_STEPS), metavar="N", help=text)


@contextmanager
def open_session(options: Options) -> Iterator[Session]:
    """The back end and the first scene. If the block ends well, the scenes write their own files."""
    options.check_files()
    with closing(open_backend(options.run.backend, options.run.threads)) as backend:
        with progress_bar(options.scene):
            session = Session(backend, options.scene, options.settings)
        with closing(session):
            yield session
            if options.run.save:
                session.save()


def play(session: Session, options: Options, steps: int | None) -> None:
    """Press the script's keys, and then take `steps` steps."""
    with progress_bar(options.scene) as progress:
        session.play(options.script, progress)
        session.run(steps, progress)
