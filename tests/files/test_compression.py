import bz2
import gzip
import lzma
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.errors import InputError
from langid_ngram.files.compression import decompressed, zstandard
from langid_ngram.files.places import local

COMMANDS = ["detect --fields text", "classify", "words count", "evaluate"]


@pytest.fixture(scope="module", params=["gz", "xz", "bz2", "zst"])
def codec(request, needs):
    if request.param == "zst":
        needs("fsspec")
    module = {"gz": gzip, "xz": lzma, "bz2": bz2}.get(request.param) or zstandard()
    return request.param, module.compress


@given(
    streams=st.lists(st.tuples(st.binary(max_size=5), st.integers(0, 300), st.integers(0, 2))),
    step=st.integers(1, 200),
    size=st.integers(1, 400),
)
def test_every_stream_is_read_however_the_bytes_arrive(codec, streams, step, size):
    suffix, compress = codec
    data = b"".join(compress(unit * times) + bytes(4 * pad) for unit, times, pad in streams[:4])
    chunks = [data[at : at + step] for at in range(0, len(data), step)]
    found = list(decompressed(chunks, local(f"a.{suffix}"), size))
    assert b"".join(found) == b"".join(unit * times for unit, times, _ in streams[:4])
    assert all(0 < len(chunk) <= size for chunk in found)


def test_no_cut_or_damaged_later_stream_passes(codec):
    suffix, compress = codec
    first, second = compress(b"one\n"), compress(b"two\n")
    cuts = [second[:end] for end in range(1, len(second))]
    for rest in [*cuts, b"X" + second[1:], b"garbage"]:
        with pytest.raises(InputError, match="does not decompress"):
            list(decompressed([first + rest], local(f"a.{suffix}"), 100))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_reads_them_alike(cli, codec, command):
    suffix, compress = codec
    lines = [b"en\tGood morning to you\n", b"fr\tBonjour tout le monde\n"]
    Path("a.txt").write_bytes(b"".join(lines))
    Path(f"a.txt.{suffix}").write_bytes(bytes(4).join(map(compress, lines)))
    assert cli(*command.split(), f"a.txt.{suffix}")[:2] == (
        0,
        cli(*command.split(), "a.txt").stdout,
    )
    Path(f"a.txt.{suffix}").write_bytes(b"X".join(map(compress, lines)))
    assert "does not decompress" in cli(*command.split(), f"a.txt.{suffix}").error


def test_zstd_with_the_longest_window(needs):
    needs("fsspec")
    # A frame's magic, no flags, a window of 2^31 bytes, and one last block of three raw bytes.
    frame = bytes.fromhex("28b52ffd 00") + bytes([21 << 3]) + bytes([3 << 3 | 1, 0, 0]) + b"hi\n"
    with pytest.raises(zstandard().ZstdError):
        zstandard().decompress(frame)
    assert list(decompressed([frame], local("a.zst"), 100)) == [b"hi\n"]
