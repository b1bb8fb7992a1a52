"""`evaluate`: how often each model is right on a labelled file."""

from contextlib import closing
from typing import Annotated

import typer

from langid_ngram.batch.spool import GroupedSpool
from langid_ngram.cli.classifier import chosen_classifier
from langid_ngram.cli.evaluate.rows import mistakes_target, print_measures, write_mistakes
from langid_ngram.cli.evaluate.tables import print_tables
from langid_ngram.cli.expecting import HintOption, PriorsOption, option_files
from langid_ngram.cli.options import (
    REPORT_FOLDER,
    DeltaOption,
    FilesArgument,
    FormatOption,
    LanguagesOption,
    ModelOption,
    ReportFolderOption,
)
from langid_ngram.cli.output import Format, note
from langid_ngram.cli.progress import progress
from langid_ngram.cli.reading import LabelledOptions, with_option_group
from langid_ngram.corpus.labelled import labelled_files, tagged_texts
from langid_ngram.files.options import counted
from langid_ngram.letters.model import DEFAULT_DELTA
from langid_ngram.training.scoring import Scores


@with_option_group
def evaluate(
    files: FilesArgument,
    source: LabelledOptions,
    languages: LanguagesOption = None,
    hint: HintOption = None,
    priors: PriorsOption = None,
    min_confidence: Annotated[
        str | None,
        typer.Option(
            metavar="THRESHOLD",
            help="Count an answer of the full model as und if its confidence is below this. Give "
            "a number (0.9), numbers by language (0.5,en=0.9), or a file of them.",
        ),
    ] = None,
    model: ModelOption = None,
    format: FormatOption = Format.TABLE,
    mistakes: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="Write the texts that the full model got wrong to a .tsv, .csv or .jsonl file.",
        ),
    ] = None,
    html: Annotated[
        bool,
        typer.Option("--html", help="Also write a report for a browser: FOLDER/evaluate.html."),
    ] = False,
    output: ReportFolderOption = REPORT_FOLDER,
    delta: DeltaOption = DEFAULT_DELTA,
) -> None:
    """Score each model on texts whose languages are known.

    Each line of a file has a language tag and a text, in either order, with a tab between them.
    fastText's __label__ lines and JSON Lines are read too. If a table has more than two columns,
    name them with --column and --label-column.

    It reports each language's precision, recall, F1 and false positive rate, the worst
    confusions, and the precision and coverage at each threshold of confidence. The letter models
    are scored only on texts in their candidate languages.

    Example: langid-ngram evaluate input/labelled.tsv -l de,en,es,fr,it --mistakes wrong.tsv
    """
    classifier = chosen_classifier(
        model=model,
        languages=languages,
        priors=priors,
        hint=hint,
        delta=delta,
        min_confidence=min_confidence,
    )
    reading = labelled_files(files, source.read_options(), note)
    inputs = [*reading.sources, *option_files(model, priors, min_confidence)]
    target = None if mistakes is None else mistakes_target(mistakes, inputs)
    with closing(GroupedSpool()) as spool:
        with progress() as report:
            scores = Scores(classifier, tagged_texts(reading), report, spool if target else None)
        for merging in scores.merging_notes():
            note(merging)
        if target:
            write_mistakes(target, scores.mistakes())
            count = sum(confusion.texts for confusion in scores.evaluations[-1].confusions)
            note(f"Wrote {counted(count, 'mistake')} to {target}")
    if html:
        from langid_ngram.web.reports import write_evaluation_report

        note(f"Report: {write_evaluation_report(output, reading.sources, scores)}")
    if format is Format.TABLE:
        print_tables(scores)
    else:
        print_measures(scores, format)
