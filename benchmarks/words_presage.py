"""Presage through its C interface, trained on our text (Debian: presage, libpresage1v5)."""

import ctypes
import os
import subprocess
from pathlib import Path

_Stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class Presage:
    """As it is shipped, it learns, and does not repeat a suggestion within a word."""

    def __init__(self, corpus: Path, folder: Path) -> None:
        database = folder / "presage.db"
        for order in "123":
            command = ["text2ngram", "-n", order, "-l", "-f", "sqlite", "-o", database, corpus]
            subprocess.run(command, check=True, capture_output=True)
        os.environ["HOME"] = str(folder)  # It keeps what it learns in ~/.presage.
        self._library = ctypes.CDLL("libpresage.so.1")
        self._past = self._future = ctypes.create_string_buffer(b"")
        self._streams = (
            _Stream(lambda _: ctypes.addressof(self._past)),
            _Stream(lambda _: ctypes.addressof(self._future)),
        )
        self._handle = ctypes.c_void_p()
        past, future = self._streams
        self._call("new", past, None, future, None, ctypes.byref(self._handle))
        self._set("Predictors.DefaultSmoothedNgramPredictor.DBFILENAME", str(database))
        self._set("Selector.SUGGESTIONS", "3")
        self._finished = ""

    def suggest(self, text: str) -> list[str]:
        self._past = ctypes.create_string_buffer((self._finished + text).encode())
        found = ctypes.POINTER(ctypes.c_char_p)()
        self._call("predict", self._handle, ctypes.byref(found))
        words: list[str] = []
        while word := found[len(words)]:
            words.append(word.decode())
        self._library.presage_free_string_array(found)
        return words

    def learn(self, sentence: str) -> None:
        """It learns by watching the text grow."""
        self._finished += sentence

    def _set(self, name: str, value: str) -> None:
        self._call("config_set", self._handle, f"Presage.{name}".encode(), value.encode())

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._library, f"presage_{name}")(*arguments):
            raise RuntimeError(f"presage_{name} failed with status {status}")
