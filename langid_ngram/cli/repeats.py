"""What an option means when it is given twice. Typer alone would keep the last value in silence."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

_COMMA_LISTS = ("TAGS", "NAMES")  # Their metavars.


def settle_repeats(app: typer.Typer) -> None:
    """Make every command under `app` join repeated comma lists, and refuse other conflicts."""
    for command in app.registered_commands:
        command.cls = _Command
    for group in app.registered_groups:
        if group.typer_instance:
            settle_repeats(group.typer_instance)


class _Command(TyperCommand):
    # The context and the parser are Click's in older Typers, and Typer's own in newer ones.
    def make_parser(self, ctx: Any) -> Any:
        single = [
            option
            for option in self.params
            if isinstance(option, TyperOption) and not (option.multiple or option.count)
        ]
        # The parser collects every value of an option that is `multiple` as it is added.
        for option in single:
            option.multiple = True
        parser: Any = super().make_parser(ctx)
        for option in single:
            option.multiple = False
        collect = parser.parse_args

        def parse_args(args: list[str]) -> Any:
            values, rest, order = collect(args)
            for option in single:
                if option.name in values:
                    values[option.name] = _one_value(option, values[option.name], ctx)
            return values, rest, order

        parser.parse_args = parse_args
        return parser


def _one_value(option: TyperOption, given: list[Any], ctx: Any) -> Any:
    first, *others = dict.fromkeys(given)
    if not others or ctx.resilient_parsing:  # The shell's completion must not fail.
        return given[-1]
    if option.metavar in _COMMA_LISTS:
        return ",".join(dict.fromkeys(",".join(given).split(",")))
    name = max(option.opts, key=len)
    if option.secondary_opts:
        opposite = max(option.secondary_opts, key=len)
        raise typer.BadParameter(f"{name} and {opposite} are opposites: give only one", ctx)
    raise typer.BadParameter(
        f"{name} takes one value, but was given {first!r} and {others[0]!r}", ctx
    )
