"""Records of finished inputs, so that a rerun can skip them."""

import json
from collections import Counter
from hashlib import sha256

from langid_ngram.batch.tally import Tally
from langid_ngram.files.places import Place, reported

# The folder within an output folder that holds them.
RECEIPTS = ".langid-ngram"


class Receipt:
    """For one input. It holds while the input, the job and every output are as they were."""

    def __init__(self, folder: Place, relative: str, source: Place, fingerprint: str) -> None:
        self._folder = folder
        self._place = folder.child(f"{RECEIPTS}/{_digest(relative)}.done")
        # Stamped before it is read, so that a change during the run is noticed by the next.
        with reported("read", source.name):
            stamp = source.stamp()
            self._key = stamp and _digest(repr((source.identity(), stamp, fingerprint)))
        try:
            with self._place.open() as stream:
                earlier = json.loads(stream.read())
            self._earlier_key, self._outputs = earlier["key"], dict(earlier["outputs"])
            self._tally = Tally(Counter(earlier["languages"]), earlier["kept"], earlier["replaced"])
        except (OSError, ValueError, KeyError, TypeError):
            self._earlier_key, self._outputs, self._tally = None, {}, Tally()

    def finished(self) -> Tally | None:
        if not self._key or self._key != self._earlier_key:
            return None
        if len(written := self._unchanged()) != len(self._outputs):
            return None
        self._tally.add(Tally(skipped_files=1, written=[*written]))
        return self._tally

    def record(self, tally: Tally) -> None:
        """Also remove what the last run wrote and this one did not, such as a language's file."""
        written = [place for place in tally.written if isinstance(place, Place)]
        with reported("write", self._place.name):
            for place in self._unchanged():
                if place not in written:
                    place.remove()
            start = len(self._folder.child("").path)
            receipt = {
                "key": self._key,
                "outputs": {place.path[start:]: place.stamp() for place in written},
                "languages": tally.languages,
                "kept": tally.kept,
                "replaced": tally.replaced,
            }
            with self._place.create() as stream:
                stream.write(json.dumps(receipt).encode())

    def _unchanged(self) -> list[Place]:
        with reported("read", self._folder.name):
            stamps = {self._folder.child(name): stamp for name, stamp in self._outputs.items()}
            return [place for place, stamp in stamps.items() if stamp and place.stamp() == stamp]


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]
