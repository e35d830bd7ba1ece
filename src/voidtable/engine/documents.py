"""Files that people write: TOML whose keys and fixed words may be in any case, with every problem placed."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from voidtable.engine.names import fold, printable, suggestion
from voidtable.errors import Invalid

T = TypeVar("T")
MAX_TOML = 1_000_000


def read_file(path: str | Path, limit: int = MAX_TOML) -> bytes:
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise Invalid(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(content) > limit:
        raise Invalid(f"{path} is over the limit of {limit // 10**6} MB.")
    return content


def read_toml(content: bytes, source: str) -> dict[str, Any]:
    if len(content) > MAX_TOML:
        raise Invalid(f"{source} is over the limit of {MAX_TOML // 10**6} MB.")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Invalid(f"{source} is not UTF-8 text; save it again as UTF-8.") from None
    except RecursionError:
        raise Invalid(f"{source} is nested too deeply.") from None
    except ValueError as error:
        raise Invalid(f"{source} is not valid TOML: {error}.") from None


def examine(table: object, kind: type[T]) -> tuple[T | None, list[str]]:
    """The table as that type, or else its problems, each beginning with the path of its key."""
    problems: list[str] = []
    tidied = _tidy(table, inspect.type_info(kind), "", problems)
    try:
        return (None if problems else msgspec.convert(tidied, kind)), problems
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        return None, [f"{place.strip('.`') or 'the top level'}: {cause}."]


def convert(table: object, kind: type[T], source: str) -> T:
    value, problems = examine(table, kind)
    if value is None:
        more = f" There are {len(problems) - 5} more problems." if len(problems) > 5 else ""
        raise Invalid(f"{source}: {' '.join(problems[:5])}{more}")
    return value


def _spelt(typed: str, words: Iterable[str]) -> str | None:
    return next((word for word in words if fold(word) == fold(typed[:200])), None)


def _tidy(value: Any, shape: inspect.Type, path: str, problems: list[str]) -> Any:
    """Respell keys and fixed words as the type has them, and note those that it lacks."""
    if isinstance(shape, inspect.Metadata):
        return _tidy(value, shape.type, path, problems)
    if isinstance(shape, inspect.UnionType):
        for each in shape.types:
            found: list[str] = []
            tidied = _tidy(value, each, path, found)
            if found or tidied != value:
                problems += found
                return tidied
    elif isinstance(shape, inspect.StructType) and isinstance(value, dict):
        return _tidy_table(value, shape, path, problems)
    elif isinstance(shape, inspect.CollectionType) and isinstance(value, list):
        return [_tidy(each, shape.item_type, f"{path}[{at}]", problems) for at, each in enumerate(value)]
    elif isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {
            _tidy(key, shape.key_type, path, problems): _tidy(
                each, shape.value_type, f"{path}.{key}", problems
            )
            for key, each in value.items()
        }
    elif isinstance(value, str):
        choices = shape.values if isinstance(shape, inspect.LiteralType) else ()
        members = [each.value for each in shape.cls] if isinstance(shape, inspect.EnumType) else choices
        words = [word for word in members if isinstance(word, str)]
        if words and _spelt(value, words) is None:
            problems.append(f"{path}: {value[:60]!r} is not a choice.{suggestion(value, words)}")
        return _spelt(value, words) or printable(value).strip()
    return value


def _tidy_table(
    table: dict[str, Any], shape: inspect.StructType, path: str, problems: list[str]
) -> dict[str, Any]:
    fields, tidied = {field.encode_name: field for field in shape.fields}, {}
    for typed, value in table.items():
        place = f"{path}.{typed[:60]}".lstrip(".")
        if (key := _spelt(typed, fields)) is None:
            problems.append(f"{place}: there is no such key.{suggestion(typed, fields)}")
        elif key in tidied:
            problems.append(f"{place}: this key is given twice.")
        else:
            tidied[key] = _tidy(value, fields[key].type, place, problems)
    return tidied
