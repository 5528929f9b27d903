"""Packets as classes. A field is named once, and that name serves both reading and writing.

class Charge(Packet):
    percent = Byte(1)

Charge(data).percent
Charge.of(percent=93).data
"""

import struct
from abc import ABC, abstractmethod
from binascii import hexlify
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from protocols.base import BadPacketError
from protocols.events import Event

T = TypeVar("T")
Order = Literal["big", "little"]


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise BadPacketError(otherwise)


class Field(ABC, Generic[T]):
    end: int
    """How many bytes a packet needs to hold it."""

    @abstractmethod
    def read(self, data: bytes) -> T: ...

    @abstractmethod
    def write(self, data: bytearray, value: T) -> None:
        """Put the value into a place that is still zero."""

    def __get__(self, packet: "Packet", owner: type) -> T:
        return self.read(packet.data)


class Bits(Field[int]):
    """An unsigned number. Bit 0 is the top bit of byte 0, or in little order its lowest."""

    def __init__(self, at: int, width: int, order: Order = "big") -> None:
        self.end = (at + width + 7) // 8
        self._bytes = slice(at // 8, self.end)
        self._shift = -(at + width) % 8 if order == "big" else at % 8
        self._mask = (1 << width) - 1
        self._order = order

    def read(self, data: bytes) -> int:
        return int.from_bytes(data[self._bytes], self._order) >> self._shift & self._mask

    def write(self, data: bytearray, value: int) -> None:
        others = data[self._bytes]
        merged = int.from_bytes(others, self._order) | (value & self._mask) << self._shift
        data[self._bytes] = merged.to_bytes(len(others), self._order)


class Byte(Bits):
    """An unsigned number of whole bytes, placed by its byte offset."""

    def __init__(self, at: int, size: int = 1, order: Order = "big") -> None:
        super().__init__(8 * at, 8 * size, order)


class Percent(Byte):
    """A battery's charge. Anything above 100 reads as full."""

    def read(self, data: bytes) -> int:
        return min(super().read(data), 100)


class Zeros(Bits):
    """The bits from `at` up to `end`, which are zero in a sound packet. Noise fails this."""

    def __init__(self, at: int, end: int, order: Order = "big") -> None:
        super().__init__(at, end - at, order)


class Row(Field[Sequence[int]]):
    """`count` unsigned numbers of `width` bits, side by side. Writing fewer leaves zeros."""

    def __init__(self, at: int, width: int, count: int, order: Order = "big") -> None:
        self._whole = Bits(at, width * count, order)
        self._shifts = tuple(range(0, width * count, width))[:: -1 if order == "big" else 1]
        self._mask = (1 << width) - 1
        self.end = self._whole.end

    def read(self, data: bytes) -> Sequence[int]:
        whole, mask = self._whole.read(data), self._mask
        return [whole >> shift & mask for shift in self._shifts]

    def write(self, data: bytearray, value: Sequence[int]) -> None:
        placed = zip(value, self._shifts, strict=False)
        self._whole.write(data, sum(number << shift for number, shift in placed))


class Nibbles(Row):
    """A row of half bytes at a byte offset. They are hex digits, which is quicker than shifting."""

    _VALUES = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))

    def __init__(self, at: int, count: int, order: Order = "big") -> None:
        super().__init__(8 * at, 4, count, order)
        self._bytes, self._way = slice(at, self.end), 1 if order == "big" else -1

    def read(self, data: bytes) -> Sequence[int]:
        return hexlify(data[self._bytes][:: self._way])[:: self._way].translate(self._VALUES)


class Numbers(Field[Sequence[Any]]):
    """Signed or floating numbers at a byte offset, in the notation of `struct`."""

    def __init__(self, at: int, notation: str) -> None:
        self._at, self._struct = at, struct.Struct(notation)
        self.end = at + self._struct.size

    def read(self, data: bytes) -> Sequence[Any]:
        return self._struct.unpack_from(data, self._at)

    def write(self, data: bytearray, value: Sequence[Any]) -> None:
        self._struct.pack_into(data, self._at, *value)


class Raw(Field[bytes]):
    """Bytes at a byte offset. With no size, all the rest."""

    def __init__(self, at: int, size: int = 0) -> None:
        self._at, self._size = at, size
        self.end = at + size

    def read(self, data: bytes) -> bytes:
        return data[self._at : self.end if self._size else None]

    def write(self, data: bytearray, value: bytes) -> None:
        data[self._at : self._at + len(value)] = value


class Text(Field[str]):
    """ASCII, padded with zeros. Bytes that cannot be printed are left out."""

    _UNPRINTABLE = bytes([*range(32), *range(127, 256)])

    def __init__(self, at: int, size: int = 0) -> None:
        self._raw = Raw(at, size)
        self.end = self._raw.end

    def read(self, data: bytes) -> str:
        return self._raw.read(data).translate(None, self._UNPRINTABLE).decode()

    def write(self, data: bytearray, value: str) -> None:
        self._raw.write(data, value.encode())


class Version(Field[str]):
    """Numbers shown with dots between them."""

    def __init__(self, parts: Field[Sequence[int]]) -> None:
        self._parts = parts
        self.end = parts.end

    def read(self, data: bytes) -> str:
        return ".".join(map(str, self._parts.read(data)))

    def write(self, data: bytearray, value: str) -> None:
        self._parts.write(data, [int(part) for part in value.split(".")])


class Packet:
    """Bytes seen through the fields of a subclass."""

    size: ClassVar[int] = 0
    _fields: ClassVar[Mapping[str, Field[Any]]] = {}
    _zeros: ClassVar[Sequence[Zeros]] = ()

    def __init_subclass__(cls) -> None:
        own = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        cls._fields = {**cls._fields, **own}
        cls._zeros = [field for field in cls._fields.values() if isinstance(field, Zeros)]
        cls.size = max((field.end for field in cls._fields.values()), default=0)

    def __init__(self, data: bytes) -> None:
        require(len(data) >= self.size, "The packet was cut short.")
        for zeros in self._zeros:
            require(not zeros.read(data), "The packet has noise where zeros belong.")
        self.data = data

    @classmethod
    def of(cls, **values: object) -> Self:
        """A packet with these fields set, and zeros elsewhere."""
        data = bytearray(cls.size)
        for name, value in values.items():
            cls._fields[name].write(data, value)
        return cls(bytes(data))

    def events(self) -> list[Event]:
        """What the packet says by itself."""
        return []


class Table:
    """A protocol's packets by their type numbers."""

    def __init__(self, packets: Mapping[int, type[Packet]]) -> None:
        self._packets = packets
        self._numbers = {packet: number for number, packet in packets.items()}

    def read(self, number: int, data: bytes) -> Packet:
        """A packet of an unknown type has no fields and says nothing."""
        return self._packets.get(number, Packet)(data)

    def number(self, packet: Packet) -> int:
        return self._numbers[type(packet)]

    def __contains__(self, number: int) -> bool:
        return number in self._packets
