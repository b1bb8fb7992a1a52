import bz2
import gzip
import lzma
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.errors import InputError
from langid_ngram.files import blocks
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.text import read_lines


@given(
    text=st.text("aé語 \r\n\x0c\x85\u2028\0"),
    encoding=st.sampled_from(["utf-8", "utf-16", "utf-16-be"]),
    bom=st.booleans(),
    block=st.integers(1, 9),
)
def test_lines_do_not_depend_on_blocks(tmp_path_factory, text, encoding, bom, block):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    text = "a" * 9 + text  # NUL at the very start would be taken for UTF-16.
    path.write_bytes(("\ufeff" * bom + text).encode(encoding))
    expected = re.split("\r\n|\r|\n", text)
    if not expected[-1]:
        expected.pop()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK_BYTES", block)
        assert list(read_lines(path, ReadOptions(encoding=encoding))) == expected


@pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_compressed_files(tmp_path, suffix, module):
    path = tmp_path / f"text{suffix}"
    packed = module.compress("un\r\nété".encode())
    path.write_bytes(packed)
    assert list(read_lines(path)) == ["un", "été"]
    for damaged in (packed[:-9], b"this is not compressed at all"):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="does not decompress"):
            list(read_lines(path))


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("before", [0, 2, 100_000])
@pytest.mark.parametrize("bad", [b"caf\xe9 noir", b"\xff", b"caf\xc3"])
def test_undecodable_bytes_name_file_line_and_option(tmp_path, end, before, bad):
    path = tmp_path / "old.txt"
    path.write_bytes(("été".encode() + end) * before + bad)
    with pytest.raises(InputError, match=rf"old.txt, line {before + 1}: .*--encoding"):
        list(read_lines(path))


@pytest.mark.parametrize("encoding", ["klingon", "base64", "", "a\0"])
def test_unknown_encoding(tmp_path, encoding):
    with pytest.raises(InputError, match="unknown encoding"):
        list(read_lines(tmp_path / "any.txt", ReadOptions(encoding=encoding)))
