"""`langid-ngram words`. Its modules load NumPy only inside the commands that need it."""

import typer

from langid_ngram.cli.words.asking import followers, generate
from langid_ngram.cli.words.building import export, split, train
from langid_ngram.cli.words.measuring import count, evaluate
from langid_ngram.cli.words.proofreading import proofread
from langid_ngram.cli.words.scoring import score
from langid_ngram.cli.words.suggesting import correct, suggest

words = typer.Typer(
    no_args_is_help=True,
    help="Word n-grams: count, train, predict, complete and correct.\n\n"
    'Example: langid-ngram words suggest "thank you very "',
)
for command in (
    suggest,
    correct,
    proofread,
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
