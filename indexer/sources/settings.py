"""How to read sources: a wiki's own templates, from a TOML file, and a catalogue's columns."""

import re
import tomllib
from pathlib import Path

import msgspec

from namesake.indexer.errors import InputError
from namesake.indexer.wiki.languages import Conventions


class Layout(msgspec.Struct, frozen=True):
    """How to read a catalogue."""

    columns: dict[str, list[str]] = {}
    """For each field of an entry, the columns that hold it, where they have other names than the usual ones."""
    remembered: dict[str, list[str]] = {}
    """The `columns` of earlier runs, which a file need not have."""
    encoding: str | None = None


class Settings(msgspec.Struct, frozen=True):
    language: str | None = None
    """Overrides a dump's header, and gives a catalogue its stemmer."""
    conventions: Conventions = Conventions()
    layout: Layout = Layout()

    def __post_init__(self) -> None:
        # Any other text would pass for a language without a stemmer.
        if self.language and not re.fullmatch(r"(?ai)([a-z]{2,3}|simple)([-_]\w+)*", self.language):
            raise InputError(f"The language is a code such as en, de or pt-BR, not {self.language[:80]!r}")


def read_settings(path: Path) -> Settings:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        settings = msgspec.convert({"language": table.pop("language", None), "conventions": table}, Settings)
        re.compile(f"[a-z{''.join(settings.conventions.link_trail)}]")
    except re.error as error:
        raise InputError(f"Cannot use the link_trail in {path}: {error.msg}") from error
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot use the settings in {path}: {str(error).replace('$.conventions', '$')}") from error
    return settings
