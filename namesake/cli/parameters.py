"""Click's commands, from functions whose parameters are annotated with `Argument` or `Option`.

Typer does the same, but imports Pydantic to do it, which takes as long as all the rest of a command's start.
"""

import inspect
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click


class Argument:
    def __init__(self, *flags: str, min: float | None = None, max: float | None = None, **settings: Any) -> None:
        """`settings` are Click's. An option's flag is by default its parameter's name."""
        self.flags, self.bounds, self.settings = flags, (min, max), settings


class Option(Argument):
    pass


def command_of(function: Callable[..., None]) -> click.Command:
    def call(**values: Any) -> None:
        # Click gives a tuple for what can be repeated, even if it was not given.
        function(**{name: list(each) or None if isinstance(each, tuple) else each for name, each in values.items()})

    parameters = list(map(_parameter, inspect.signature(function).parameters.values()))
    return click.Command(function.__name__, callback=call, params=parameters, help=function.__doc__)


def _parameter(parameter: inspect.Parameter) -> click.Parameter:
    kind, declared = get_args(parameter.annotation)
    if get_origin(kind) in (Union, UnionType):
        [kind] = set(get_args(kind)) - {NoneType}
    is_list = get_origin(kind) is list
    settings = {"type": _click_type(str if is_list else kind, *declared.bounds), **declared.settings}
    settings |= {"required": True} if parameter.default is parameter.empty else {"default": parameter.default}
    if not isinstance(declared, Option):
        return click.Argument([parameter.name], nargs=-1 if is_list else 1, **settings)
    names = [*(declared.flags or [f"--{parameter.name.replace('_', '-')}"]), parameter.name]
    return click.Option(names, multiple=is_list, is_flag=kind is bool, show_default=True, show_envvar=True, **settings)


def _click_type(kind: Any, low: Any, high: Any) -> Any:
    if get_origin(kind) is Literal:
        return click.Choice(get_args(kind))
    return kind if low is high is None else (click.IntRange if kind is int else click.FloatRange)(low, high)
