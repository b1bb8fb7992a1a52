"""`langid-ngram words`. Its modules load NumPy only inside the commands that need it."""

import typer

from langid_ngram.cli.words.asking import correct, followers, generate, suggest
from langid_ngram.cli.words.building import export, split, train
from langid_ngram.cli.words.measuring import count, evaluate
from langid_ngram.cli.words.scoring import score

words = typer.Typer(
    no_args_is_help=True,
    help="Word n-grams: count, train, predict, complete and correct.\n\n"
    'Example: langid-ngram words suggest "thank you very "',
)
for command in (
    suggest,
    correct,
    score,
    followers,
    generate,
    count,
    train,
    evaluate,
    split,
    export,
):
    words.command()(command)
