"""What an argument names: a path, a URL, or `-` for a standard stream."""

import os
import re

from langid_ngram.files.places import STANDARD_IN, STANDARD_NAME, Standard, Stream, StrPath, local

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(://|::)")


def locate(argument: StrPath | Stream, standard: Standard = STANDARD_IN) -> Stream:
    if isinstance(argument, Stream):
        return argument
    name = os.fspath(argument)
    if name == STANDARD_NAME:
        return standard
    if not _URL.match(name) or os.path.exists(name):
        return local(name)

    from langid_ngram.files.urls import is_web

    if not is_web(name):
        from langid_ngram.files.buckets import KINDS
        from langid_ngram.files.remote import Remote, locate_store

        return locate_store(name, KINDS.get(name.partition("://")[0], Remote))

    from langid_ngram.files.web import locate_web

    place = locate_web(name)
    if standard is not STANDARD_IN:
        raise place.unwritable()
    return place
