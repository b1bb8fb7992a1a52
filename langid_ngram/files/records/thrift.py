"""Thrift's compact protocol, in which Parquet's footer is written. Unknown fields pass through."""

import io
from typing import Any

_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _STRUCT = *range(1, 10), 12
_INTEGERS = (_I16, _I32, _I64)
# A truth value has a byte only in a list. In a struct, its field's type is its value.
_FIXED_SIZES = {_TRUE: 1, _FALSE: 1, _BYTE: 1, _DOUBLE: 8}
_NIBBLE = 15


class Items(list[Any]):
    """A list, with the type of its items."""

    type: int


class Struct(dict[int, Any]):
    """Values by field number. A field can be changed or removed, or copied from another struct."""

    def __init__(self) -> None:
        self.types: dict[int, int] = {}

    def remove(self, *numbers: int) -> None:
        for number in numbers:
            self.pop(number, None)

    def copy_field(self, other: "Struct", number: int) -> None:
        self[number], self.types[number] = other[number], other.types[number]


def loads(data: bytes) -> Struct:
    """Raises ValueError if it is malformed, or has a type that Parquet does not use."""
    try:
        return _read_struct(io.BytesIO(data))
    except (IndexError, OverflowError, RecursionError) as error:
        raise ValueError("it is malformed") from error


def dumps(struct: Struct) -> bytes:
    out = bytearray()
    _write(out, _STRUCT, struct)
    return bytes(out)


def _read_struct(stream: io.BytesIO) -> Struct:
    struct, number = Struct(), 0
    while head := stream.read(1)[0]:
        step, type = head >> 4, head & _NIBBLE
        number = number + step if step else _read(stream, _I16)
        struct.types[number] = type
        struct[number] = b"" if type in (_TRUE, _FALSE) else _read(stream, type)
    return struct


def _read(stream: io.BytesIO, type: int) -> Any:
    if type in _INTEGERS:
        zigzag = _read_varint(stream)
        return zigzag >> 1 ^ -(zigzag & 1)
    if type == _STRUCT:
        return _read_struct(stream)
    if type == _BINARY:
        return stream.read(_read_varint(stream))
    if type == _LIST:
        head, items = stream.read(1)[0], Items()
        count = _read_varint(stream) if head >> 4 == _NIBBLE else head >> 4
        items.type = head & _NIBBLE
        items.extend(_read(stream, items.type) for _ in range(count))
        return items
    if type in _FIXED_SIZES and (data := stream.read(_FIXED_SIZES[type])):
        return data
    raise ValueError(f"it has no value of type {type}")


def _read_varint(stream: io.BytesIO) -> int:
    number = shift = 0
    while (byte := stream.read(1)[0]) > 0x7F:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
    return number | byte << shift


def _write(out: bytearray, type: int, value: Any) -> None:
    if type in _INTEGERS:
        _write_varint(out, value << 1 ^ value >> 63)
    elif type == _STRUCT:
        last = 0
        for number in sorted(value):
            step = number - last if 0 < number - last <= _NIBBLE else 0
            out.append(step << 4 | value.types[number])
            if not step:
                _write(out, _I16, number)
            _write(out, value.types[number], value[number])
            last = number
        out.append(0)
    elif type == _LIST:
        out.append(min(len(value), _NIBBLE) << 4 | value.type)
        if len(value) >= _NIBBLE:
            _write_varint(out, len(value))
        for item in value:
            _write(out, value.type, item)
    else:
        if type == _BINARY:
            _write_varint(out, len(value))
        out += value


def _write_varint(out: bytearray, number: int) -> None:
    while number > 0x7F:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    out.append(number)
