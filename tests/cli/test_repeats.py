from typing import Annotated

import pytest
import typer
from typer.main import get_command
from typer.testing import CliRunner

from langid_ngram.cli import build_app
from langid_ngram.cli.repeats import settle_repeats


def options(command, words=()):
    for option in command.params:
        if option.param_type_name == "option":
            yield pytest.param(words, command, option, id=" ".join([*words, option.opts[0]]))
    for word, below in getattr(command, "commands", {}).items():
        yield from options(below, (*words, word))


@pytest.mark.parametrize(("words", "command", "option"), list(options(get_command(build_app()))))
def test_no_repeated_option_is_dropped(cli, words, command, option):
    def parsed(*arguments):
        parser = command.make_parser(typer.Context(command))
        return parser.parse_args(list(arguments))[0][option.name]

    def refusal(*arguments):
        run = cli(*words, *arguments)
        assert (run.status, run.stdout) == (2, "")
        return run.stderr.splitlines()[-1]

    name, alias = option.opts[0], option.opts[-1]
    if option.is_flag:
        assert parsed(name, alias) is True
        for opposite in option.secondary_opts:
            assert parsed(opposite, opposite) is False
            assert f"{name} and {opposite} are opposites" in refusal(opposite, name)
    elif option.multiple:
        assert parsed(name, "1", alias, "2") == ["1", "2"]
    elif option.metavar in ("TAGS", "NAMES"):
        assert parsed(name, "a,b", alias, "b,c", f"{name}=d") == "a,b,c,d"
    else:
        assert parsed(name, "1", alias, "1") == "1"
        assert f"{name} takes one value, but was given '1' and '2'" in refusal(name, 1, alias, 2)


def test_joined_languages_are_all_candidates(cli):
    listed = cli("languages", "-l", "en", "-lfr,it", "-f", "jsonl").records
    assert [row["language"] for row in listed] == ["en", "fr", "it"]


def test_a_value_or_an_argument_that_looks_like_an_option_is_no_repeat():
    app = typer.Typer()

    @app.command()
    def show(texts: list[str], prefix: Annotated[str, typer.Option()] = "") -> None:
        print(prefix, *texts)

    settle_repeats(app)
    arguments = ["--prefix", "--prefix", "--", "--prefix", "b"]
    assert CliRunner().invoke(app, arguments).output == "--prefix --prefix b\n"
