"""Settings from flags and from a TOML file, for every command that runs a scene."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import Field
from pydantic.fields import FieldInfo

from diorama.cli.parser import Parser
from diorama.compute.choose import MAX_THREADS, BackendName
from diorama.errors import UserError
from diorama.files import check_writable, claim, read_toml
from diorama.scenes.registry import SCENES, scene_class
from diorama.settings import Count, Settings, Table, suggestion, validated
from diorama.viewer.script import Action, parse_script


class RunSettings(Table):
    """The settings that are the same for every scene of a run."""

    backend: BackendName = Field("auto", description="where kernels run; auto takes CUDA when it works")
    threads: Count | None = Field(None, ge=1, le=MAX_THREADS, description="CPU threads; by default, one for each core")
    keys: str = Field(
        "", description='keys to press first, such as "tab,up,wait:600"', json_schema_extra={"metavar": "SCRIPT"}
    )
    quality: Literal["auto", "full", "light"] = Field(
        "auto", description="of the picture; auto is light on a software renderer"
    )
    save: bool = Field(True, description="at the end, write the files that settings such as --paper name")
    interop: bool = Field(True, description="let CUDA write straight into GL's buffers")


@dataclass(frozen=True)
class Options:
    """All that a command line said."""

    scene: str
    run: RunSettings
    script: list[Action]
    command: argparse.Namespace  # the command's own options
    words: list[str]  # the part of the command line that chose the scene and its settings
    _given: dict[str, Settings]
    _seed: dict[str, Any]

    def check_files(self) -> None:
        """Before any work, and for every scene: no output may be unwritable, or be one of the inputs."""
        for settings in self._given.values():
            for path in settings.inputs():
                claim(path)
            for role, path in settings.outputs().items() if self.run.save else ():
                check_writable(path, role)

    def settings(self, name: str) -> Settings:
        """The settings of a scene. One that was given none has its defaults, and the run's seed."""
        return self._given.get(name) or validated(scene_class(name).settings_class, self._seed)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def metavar(field: FieldInfo) -> str | None:
    """What stands for a setting's value in help. None if only a TOML file can give it; empty for a switch."""
    kind = field.annotation
    if isinstance(field.json_schema_extra, dict) and "metavar" in field.json_schema_extra:
        return str(field.json_schema_extra["metavar"])
    if get_origin(kind) is Literal:
        return "|".join(map(str, get_args(kind)))
    if any(isinstance(each, type) and issubclass(each, Table) for each in _within(kind)):
        return None
    names: dict[Any, str] = {bool: "", dict: "KEY=VALUE", tuple: "X,Y", Path: "FILE", int: "N", float: "X"}
    return next((names[each] for each in _within(kind) if each in list(names)), "TEXT")


def _within(kind: Any) -> list[Any]:
    """A type, and every type that it is made of."""
    return [get_origin(kind) or kind, *(inner for argument in get_args(kind) for inner in _within(argument))]


def _add_flags(parser: Parser, title: str, table: type[Table]) -> None:
    group = parser.add_argument_group(title)
    for name, field in table.model_fields.items():
        if (value := metavar(field)) is None:
            continue
        shown = {True: "on", False: "off"}[field.default] if isinstance(field.default, bool) else field.default
        default = f" (default {shown})" * (isinstance(field.default, str | int | float) and field.default != "")
        how: dict[str, Any] = {"metavar": value} if value else {"action": argparse.BooleanOptionalAction}
        if get_origin(field.annotation) is dict:
            how["action"] = "append"
        text = f"{field.description or ''}{default}".replace("%", "%%")
        group.add_argument(flag(name), dest=f"setting_{name}", default=argparse.SUPPRESS, help=text, **how)


def _scene_named(words: list[str]) -> str | None:
    """The first word that names a scene and is not the value of an option."""
    switches = ("--json", "--no-hud", "--interop", "--no-interop", "--save", "--no-save")
    named = [(before, word) for before, word in zip(["", *words], words, strict=False) if word in SCENES]
    alone = [word for before, word in named if not before.startswith("-") or "=" in before or before in switches]
    return next(iter(alone or [word for _, word in named]), None)


def _owner(key: str) -> str | None:
    """The scene that has a setting."""
    return next(
        (name for name in SCENES if key.replace("-", "_") in scene_class(name).settings_class.model_fields), None
    )


def _refuse(word: str, scene: str, parser: Parser) -> None:
    name = word.partition("=")[0]
    if name.startswith("--") and (owner := _owner(name[2:])) not in (None, scene):
        raise UserError(f"{name} is an option of {owner}, not of {scene}")
    known = [known for known in parser.format_help().replace(",", " ").split() if known.startswith("--")]
    parser.error(f"unknown argument {name}{suggestion(name, known)}")


def read_options(parser: Parser, words: list[str], default_scene: str | None = None) -> Options:
    """Add the scene and its settings to a command's parser, and read `words`. A flag wins over the TOML file."""
    scene = _scene_named(words) or default_scene
    parser.add_argument(
        "scene", nargs="?" if default_scene else None, default=default_scene, metavar="SCENE", help=", ".join(SCENES)
    )
    parser.add_argument(
        "--config", type=Path, action="append", default=[], metavar="FILE.toml", help="settings from a file"
    )
    _add_flags(parser, "every scene", RunSettings)
    if scene:
        _add_flags(parser, f"{scene}: {scene_class(scene).summary}", scene_class(scene).settings_class)
    command, unknown = parser.parse_known_args(words)
    if len(command.config) > 1:
        parser.error("--config is given twice; one file can hold a table for each scene")
    command.config = next(iter(command.config), None)
    if unknown and scene and (command.scene in SCENES or unknown[0].startswith("-")):
        _refuse(unknown[0], scene, parser)
    if command.scene in (parser.get_default("commands") or ()):
        parser.error(f"{command.scene} must be the first word")
    if command.scene != scene or scene is None:
        known = [*SCENES, *(parser.get_default("commands") or ())]
        parser.error(f"no scene is called {command.scene!r}{suggestion(command.scene, known)}")
    flags = {key.removeprefix("setting_"): value for key, value in vars(command).items() if key.startswith("setting_")}
    chosen = [scene, *([f"--config={command.config}"] if command.config else []), *_as_words(flags)]

    file = read_toml(command.config) if command.config else {}
    tables = {name: file.pop(name) for name in SCENES if name in file}
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise UserError(f"{command.config}: {name} should be a table, headed [{name}]")
        for key in table.keys() & RunSettings.model_fields.keys():
            raise UserError(f"{command.config}: {key} is for every scene, so it belongs at the top, above [{name}]")
    run = _merged(RunSettings, _take(file, RunSettings), _take(flags, RunSettings), command.config)
    seed_in_file, seed_flag = _take(file, Settings), _take(flags, Settings)
    known_keys = [*RunSettings.model_fields, *SCENES, *scene_class(scene).settings_class.model_fields]
    for key in file:
        if key.replace("-", "_") not in known_keys:
            hint = f"; put it under [{owner}]" if (owner := _owner(key)) else suggestion(key, known_keys)
            raise UserError(f"{command.config}: unknown key {key!r} for {scene}{hint}")
    tables[scene] = file | tables.get(scene, {})
    given: dict[str, Settings] = {
        name: _merged(
            scene_class(name).settings_class,
            seed_in_file | table,
            seed_flag | (flags if name == scene else {}),
            command.config,
        )
        for name, table in tables.items()
    }
    return Options(scene, run, parse_script(run.keys), command, chosen, given, seed_in_file | seed_flag)


def _take(values: dict[str, Any], table: type[Table]) -> dict[str, Any]:
    """Remove and return the values that belong to a table."""
    return {name: values.pop(name) for name in table.model_fields if name in values}


def _as_words(flags: dict[str, Any]) -> list[str]:
    """The flags as they could be typed again, but for the script and the quality, which a screenshot states itself."""
    words = []
    for name, value in flags.items():
        if isinstance(value, bool):
            words.append(flag(name if value else f"no_{name}"))
        elif name not in ("keys", "quality"):
            words += [f"{flag(name)}={each}" for each in (value if isinstance(value, list) else [value])]
    return words


def _merged(table: Any, from_file: dict[str, Any], flags: dict[str, Any], file: Path | None) -> Any:
    """The file's values are checked on their own first, so that a mistake is blamed on the right one."""
    checked = validated(table, from_file, file) if from_file else None
    values = {name: getattr(checked, name) for name in checked.model_fields_set} if checked else {}
    for name, value in flags.items():
        if isinstance(value, list):
            pairs = [each.partition("=") for each in value]
            if not all(key and rest for key, _, rest in pairs):
                raise UserError(f"{flag(name)} should be {metavar(table.model_fields[name])}, not {' '.join(value)!r}")
            value = values.get(name, {}) | {key: rest for key, _, rest in pairs}
        elif get_origin(table.model_fields[name].annotation) is tuple and "," in value:
            value = value.split(",")
        values[name] = value
    try:
        return validated(table, values)
    except UserError as error:
        if from_file and not str(error).startswith("--"):  # each is right alone, but they do not go together
            raise UserError(f"{error} (with the settings in {file})") from error
        raise
