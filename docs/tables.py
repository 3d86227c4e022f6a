"""Rewrites the manual's tables of keys and settings from the code: `python -m docs.tables`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from diorama.cli.options import RunSettings, flag, metavar
from diorama.scenes.input import Binding
from diorama.scenes.registry import SCENES, scene_class
from diorama.settings import Settings, Table
from diorama.viewer.keys import GLOBAL_KEYS, label

DOCS = Path(__file__).resolve().parent


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |\n" for row in (heads, *rows)]
    return "".join([lines[0], "|---" * len(heads) + "|\n", *lines[1:]])


def keys_table(bindings: Sequence[Binding[Any]]) -> str:
    def keys(row: Binding[Any]) -> str:
        return row.label or " ".join(f"`{chord}`" for chord in label(row).split("  "))

    return _table(("Keys", "Action"), [(keys(row), row.help) for row in bindings])


def _setting_rows(table: type[Table], leave_out: Iterable[str] = ()) -> Iterator[tuple[str, str, str]]:
    for name, field in table.model_fields.items():
        if name not in leave_out:
            value = metavar(field)
            spelt = f"`{name}` (in a file only)" if value is None else f"`{flag(name)} {value}`"
            if value == "":
                spelt = f"`{flag(name)}`, `{flag('no_' + name)}`"
            yield spelt, _default(field.default), field.description or ""


def _default(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple) and all(isinstance(each, int | float) for each in value):
        return ",".join(f"{each:g}" for each in value)
    return f"{value:,}" if isinstance(value, int) else str(value) if isinstance(value, float | str) else ""


def filled_pages() -> dict[Path, str]:
    """Each page that has such tables, as it should read."""
    sources = {"commands": (GLOBAL_KEYS, [*_setting_rows(Settings), *_setting_rows(RunSettings)])}
    for name in SCENES:
        scene = scene_class(name)
        sources[name] = (scene.keys, list(_setting_rows(scene.settings_class, Settings.model_fields)))
    return {
        DOCS / f"{name}.md": _fill(
            DOCS / f"{name}.md", keys=keys_table(keys), settings=_table(("Option", "Default", "Meaning"), settings)
        )
        for name, (keys, settings) in sources.items()
    }


def _fill(page: Path, **tables: str) -> str:
    pattern = r"(<!-- (keys|settings) -->\n).*?(<!-- /\2 -->)"
    text = page.read_text(encoding="utf-8")
    text, count = re.subn(pattern, lambda found: found[1] + tables[found[2]] + found[3], text, flags=re.DOTALL)
    if count != len(tables):
        raise ValueError(f"{page} needs one pair of marks for each of {', '.join(tables)}")
    return text


if __name__ == "__main__":
    for path, text in filled_pages().items():
        path.write_text(text, encoding="utf-8")
