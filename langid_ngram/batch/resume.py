"""Checkpoints of finished inputs, so that a rerun can skip them."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.plan import Plan, Task
from langid_ngram.batch.tally import Tally
from langid_ngram.files.options import Faults
from langid_ngram.files.ownership import Ledger, Outputs, digest
from langid_ngram.files.places import reported
from langid_ngram.files.protecting import check_no_input_is_written

# For each of a task's output folders, the stamp of each file that it wrote there.
Written = Mapping[str, Mapping[str, str]]

_SECONDS_BETWEEN_SAVES = 1.0


class Checkpoints:
    """One holds while its input, the job and every output are as they were."""

    def __init__(self, plan: Plan, labeller: Labeller) -> None:
        self._plan, self._labeller = plan, labeller
        self._job = digest(labeller.fingerprint) if plan.ledgers else ""
        self._saved = 0.0

    def finished(self, task: Task) -> Tally | None:
        """What an earlier run did, if there is nothing left to do."""
        key, checkpoint = self._key(task), None
        for ledger, outputs in self._outputs(task):
            if not (checkpoint := ledger.checkpoint(outputs)) or checkpoint[0] != key:
                return None
        if not checkpoint:
            return None
        _, languages, kept, faults = checkpoint
        return Tally(languages, kept, Faults(*faults), finished_before=1)

    @contextmanager
    def started(self, tasks: Sequence[Task], *, overwrite: bool) -> Iterator[None]:
        """Refuse if the tasks would replace what is not theirs, or else claim their outputs."""
        wanted: dict[Ledger, list[Outputs]] = defaultdict(list)
        for task in tasks:
            for ledger, outputs in self._outputs(task):
                wanted[ledger].append(outputs)
        for ledger, patterns in wanted.items():
            with reported("write", ledger.folder.name):
                present = [name for outputs in patterns for name in ledger.present(outputs)]
            check_no_input_is_written(self._plan.protected, map(ledger.folder.child, present))
        with ExitStack() as stack:
            languages = self._labeller.kept_languages
            for ledger, patterns in wanted.items():
                stack.enter_context(ledger.claimed(patterns, languages, overwrite=overwrite))
            yield

    def record(self, task: Task, tally: Tally, written: Written) -> None:
        faults = tally.faults
        counts = faults.replaced_lines, faults.broken_records, faults.record_causes
        key = None if faults.file_causes else self._key(task)
        checkpoint: Any = key and (key, tally.languages, tally.kept, counts)
        for ledger, outputs in self._outputs(task):
            files = written.get(ledger.folder.path, {})
            own = {name: stamp for name, stamp in files.items() if name.endswith(outputs.name)}
            ledger.record(outputs, own, checkpoint)
        if time.monotonic() > self._saved + _SECONDS_BETWEEN_SAVES:
            for ledger in self._plan.ledgers.values():
                ledger.save()
            self._saved = time.monotonic()

    def _key(self, task: Task) -> str | None:
        """From before the input was read, so that a change during the run is noticed next time."""
        if not all(one.patterns for one in task.destinations):
            return None
        _, size, version, change = task.inputs[0][0].status
        return version and f"{self._job} {size} {version} {change}"

    def _outputs(self, task: Task) -> Iterator[tuple[Ledger, Outputs]]:
        for stream, patterns in task.destinations:
            for outputs in patterns:
                yield self._plan.ledgers[stream], outputs
