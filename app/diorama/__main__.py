"""Makes `python -m diorama` the same as `diorama`."""

from diorama.cli.main import main

raise SystemExit(main())
