"""The options that say how files are read. They mean the same in every command."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from enum import StrEnum
from typing import Annotated, Any

import typer

from langid_ngram.cli.options import EncodingOption, as_typed
from langid_ngram.files.options import ReadOptions

COLUMN_HELP = (
    "The column that holds the text: a name, a number, or a nested field such as post.body. "
)
"Can be repeated."


class Errors(StrEnum):
    STRICT = "strict"
    REPLACE = "replace"


class OnError(StrEnum):
    STOP = "stop"
    SKIP = "skip"


@dataclass
class InputOptions:
    column: Annotated[
        list[str] | None, typer.Option("--column", "-c", metavar="NAME", help=COLUMN_HELP)
    ] = None
    header: Annotated[
        bool | None,
        typer.Option(
            help="Whether a table's first row is a header. By default this is detected.",
            show_default=False,
        ),
    ] = None
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet to read in a workbook.")
    ] = None
    encoding: EncodingOption = "utf-8"
    errors: Annotated[
        Errors, typer.Option("--errors", help="Refuse bytes that do not decode, or replace them.")
    ] = Errors.STRICT
    on_error: Annotated[
        OnError,
        typer.Option(help="Stop at a broken record or an unreadable file, or name and skip it."),
    ] = OnError.STOP

    def read_options(self, **needs: Any) -> ReadOptions:
        columns = tuple(dict.fromkeys(map(as_typed, self.column or ())))
        if not all(map(str.strip, columns)):
            raise typer.BadParameter("--column needs a name or a number")
        if self.header is False and not all(column.isdigit() for column in columns):
            raise typer.BadParameter("with --no-header, --column takes a number")
        return ReadOptions(
            columns=columns,
            header=self.header,
            sheet=self.sheet and as_typed(self.sheet),
            encoding=self.encoding,
            replace_errors=self.errors is Errors.REPLACE,
            skip_broken=self.on_error is OnError.SKIP,
            **needs,
        )


@dataclass
class TextOptions(InputOptions):
    """For a command that takes any text."""

    lines: Annotated[
        bool, typer.Option("--lines", help="Read each line as text, even in a table or JSON.")
    ] = False

    def read_options(self, **needs: Any) -> ReadOptions:
        if self.column and self.lines:
            raise typer.BadParameter("give --column or --lines, not both")
        return super().read_options(lines=self.lines, **needs)


@dataclass
class LabelledOptions(InputOptions):
    """For a command that takes texts with their languages."""

    label_column: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The column that holds the language. Default: language, lang, label or the like.",
        ),
    ] = None

    def read_options(self, **needs: Any) -> ReadOptions:
        label = () if self.label_column is None else (as_typed(self.label_column),)
        return super().read_options(label=label, **needs)


def with_option_group(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of the command's dataclass parameter as options of their own."""
    parameters = dict(inspect.signature(command).parameters)
    name = next(name for name, one in parameters.items() if is_dataclass(one.annotation))
    group = parameters.pop(name).annotation
    grouped = inspect.signature(group).parameters

    @functools.wraps(command)
    def run(**options: object) -> None:
        values = group(**{field: options.pop(field) for field in grouped})
        command(**options, **{name: values})

    merged = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for parameter in (*parameters.values(), *grouped.values())
    ]
    run.__signature__ = inspect.Signature(merged)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in merged}
    return run
