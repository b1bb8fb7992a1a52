"""Write docs/commands.md from the commands themselves.

python scripts/write_command_reference.py
"""

from collections.abc import Iterator
from enum import EnumType
from inspect import cleandoc, signature
from pathlib import Path
from typing import Any, get_args

from typer.main import get_command

from langid_ngram.cli import PROGRAM, build_app

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
INTRODUCTION = """# Commands

This page is written from each command's `--help` by `scripts/write_command_reference.py`.

Results go to standard output; progress and errors go to standard error. The exit status is 0 for
success, 1 for bad input and 2 for bad usage. `langid-ngram --version` shows the version, and
`langid-ngram --install-completion` sets up your shell's completion.
"""


def commands(group: Any, name: str = PROGRAM) -> Iterator[tuple[str, Any]]:
    """Every command and group under `group`, with the words that run it."""
    for word, command in getattr(group, "commands", {}).items():
        if not command.hidden:
            yield f"{name} {word}", command
            yield from commands(command, f"{name} {word}")


def choices(annotation: Any) -> list[str]:
    if isinstance(annotation, EnumType):
        return list(map(str, annotation))
    return [choice for part in get_args(annotation) for choice in choices(part)]


def parameter_row(command: Any, parameter: Any) -> str:
    meaning = parameter.help or ""
    values = choices(signature(command.callback).parameters[parameter.name].annotation)
    if values and ", ".join(values) not in meaning:
        meaning += f" One of {', '.join(f'`{value}`' for value in values)}."
    if parameter.param_type_name == "argument":
        usage = parameter.metavar or parameter.name.upper()
    else:
        usage = ", ".join([*parameter.opts, *parameter.secondary_opts])
        if not parameter.is_flag:
            usage += f" {parameter.metavar or parameter.name.upper()}"
    default = parameter.default
    if parameter.required:
        shown = "required"
    elif isinstance(default, bool):
        shown = "on" if default else ""
    elif isinstance(default, Path):
        shown = f"`{default.as_posix()}`"
    else:
        shown = f"`{default}`" if isinstance(default, (str, int, float)) and default != "" else ""
    cells = (f"`{usage}`", meaning.strip(), shown)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def paragraph(text: str) -> str:
    label, _, example = text.partition(":")
    if label in ("Example", "Examples"):
        return f"```sh\n{cleandoc(example)}\n```"
    return text


def reference() -> str:
    parts = [INTRODUCTION.strip()]
    for name, command in commands(get_command(build_app())):
        parts.append(f"## {name}")
        parts += map(paragraph, cleandoc(command.help).replace("\b\n", "").split("\n\n"))
        if rows := [parameter_row(command, each) for each in command.params if not each.hidden]:
            parts.append("\n".join(["| | meaning | default |", "|---|---|---|", *rows]))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
