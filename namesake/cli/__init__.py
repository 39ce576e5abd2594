"""The `namesake` command. It imports only the chosen command, and that imports what it needs when it runs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

import click

from namesake.cli.parameters import command_of
from namesake.cli.terminal import printable
from namesake.indexer.errors import NamesakeError

_MODULES = {
    "demo": "serving",
    "index": "building",
    **dict.fromkeys(["lookup", "suggest", "show", "search"], "entities"),
    "link": "linking",
    **dict.fromkeys(["group", "rerank", "expand"], "searching"),
    "tag": "tagging",
    "serve": "serving",
    **dict.fromkeys(["correct", "pin", "block", "alias", "hide", "edits", "undo"], "editing"),
    **dict.fromkeys(["update", "train"], "building"),
    "evaluate": "evaluating",
    **dict.fromkeys(["status", "rollback"], "building"),
}
"""The module of each command, in the order of --help."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            raise click.NoSuchCommand(cmd_name, possibilities=_MODULES, ctx=ctx)
        return command_of(getattr(import_module(f"namesake.cli.{_MODULES[cmd_name]}"), cmd_name))


app = _Commands(
    help="Group and rerank search results by the entity that a name means, learned from a wiki's own links.",
    epilog="Start with `namesake demo`. `namesake COMMAND --help` explains a command.",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
click.version_option(package_name="namesake", message="%(version)s")(app)


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        _tune_process()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A wiki holds more characters than a locale may.
    try:
        app(arguments, prog_name="namesake")
    except (NamesakeError, OSError) as error:
        sys.exit(f"Error: {printable(str(error))}")


def _tune_process() -> None:
    # Processes are what runs in parallel. OpenBLAS would start a thread for each core when it is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # Imports and batches make a great many objects, and few cycles.
    atexit.register(gc.freeze)  # Python then skips its last collections.
    # Elastic's transport imports each HTTP library that is installed, and no command uses these. None hides a module.
    for library in ("aiohttp", "httpx", "requests"):
        sys.modules.setdefault(library, None)  # type: ignore[arg-type]
