"""The base of every settings class. Flags, TOML keys, validation and help all come from its fields."""

import os
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo
from pydantic import model_validator as _model_validator

from diorama.errors import UserError


def _whole_number(value: Any) -> Any:
    try:
        number = Decimal(value) if isinstance(value, str | float) else None
    except InvalidOperation:
        return value
    whole = number is not None and number.is_finite() and number.adjusted() < 40 and number == int(number)
    return int(number) if number is not None and whole else value


def beside_its_file(path: Path, info: ValidationInfo) -> Path:
    """A path from a TOML file is relative to that file."""
    return (info.context or Path()) / os.path.expanduser(path)  # noqa: PTH111 (Path's raises for "~name.png")


Count = Annotated[int, BeforeValidator(_whole_number)]  # also takes 1e6 and 1_000_000
UserPath = Annotated[Path, AfterValidator(beside_its_file)]


def suggestion(word: str, known: Any) -> str:
    """The end of a message about an unknown word: the nearest known one, or nothing."""
    close = get_close_matches(word, list(known), n=1)
    return f"; did you mean {close[0]}?" if close else ""


class Table(BaseModel):
    """A table of checked values. A misspelt key gets a suggestion, and NaN and infinity are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @_model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        named = {key.replace("-", "_"): value for key, value in values.items()}
        for key in named:
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}{suggestion(key, cls.model_fields)}")
            if isinstance(named[key], bool) and "bool" not in str(cls.model_fields[key].annotation):
                raise ValueError(f"{key}: should not be true or false")  # which would pass for 1 or 0
        return named


class Settings(Table):
    """A scene's settings. A field's description is its help; `json_schema_extra={"metavar": ...}` names its value."""

    seed: Count = Field(1, ge=0, lt=2**64, description="where every random choice starts from")

    def outputs(self) -> dict[str, Path]:
        """The files that the scene's `save` will write, by the flag that names each."""
        return {}

    def inputs(self) -> list[Path]:
        """The other files that these settings name. No output may be one of them."""
        values = [each for _, value in self for each in (value.values() if isinstance(value, dict) else [value])]
        outputs = self.outputs().values()
        return [value for value in values if isinstance(value, Path) and not any(value is path for path in outputs)]


T = TypeVar("T", bound=Table)


def validated(table: type[T], values: dict[str, Any], file: Path | None = None) -> T:
    """Check values from a TOML `file`, or else from flags. The first mistake is reported by its key or flag."""
    try:
        return table.model_validate(values, context=file and file.parent)
    except ValidationError as error:
        mistake = error.errors()[0]
        place = [str(part + 1) if isinstance(part, int) else part for part in mistake["loc"] if part != "[key]"]
        if mistake["type"] == "value_error":
            reason = str(mistake["ctx"]["error"])
        elif mistake["type"] == "missing":
            reason = "is missing"
        else:
            reason = f"{mistake['msg'].removeprefix('Input ')}, not {mistake['input']!r:.60}"
        name = ".".join(place) if file or not place else " ".join(["--" + place[0].replace("_", "-"), *place[1:]])
        raise UserError(": ".join(str(part) for part in (file, name, reason) if part)) from error
