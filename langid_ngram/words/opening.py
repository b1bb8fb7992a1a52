"""Opens a model file, or an ARPA file as one."""

import os

from langid_ngram.errors import InputError, ModelError
from langid_ngram.files.places import Local, local
from langid_ngram.words.inputs.openings import is_arpa, peeked
from langid_ngram.words.tables import Tables


def open_tables(path: str | os.PathLike[str]) -> Tables:
    try:
        return Tables(path)
    except ModelError:
        source = local(os.fspath(path))
        if not is_arpa(peeked(source)):
            raise
    return _imported(source)


def _imported(source: Local) -> Tables:
    from tempfile import TemporaryDirectory

    from langid_ngram.words.build.importing import import_arpa

    # The mapping outlives the file.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            import_arpa(source, model := os.path.join(folder, "imported.model"))
        except InputError as error:
            raise ModelError(str(error)) from error
        tables = Tables(model)
    tables.file.path = source.name
    return tables
