"""AES-128, as the cubes use it."""

from typing import NamedTuple, Self

from cryptography.hazmat.primitives import ciphers

from protocols.fields import require
from protocols.mac import reversed_octets

BLOCK = 16


class Aes:
    """Whole blocks, each on its own. Nothing carries over, so one context serves every packet."""

    def __init__(self, key: bytes) -> None:
        cipher = ciphers.Cipher(ciphers.algorithms.AES(key), ciphers.modes.ECB())
        self._encryptor, self._decryptor = cipher.encryptor(), cipher.decryptor()

    def encrypt(self, blocks: bytes) -> bytes:
        return self._encryptor.update(blocks + bytes(-len(blocks) % BLOCK))

    def decrypt(self, blocks: bytes) -> bytes:
        # Part of a block would stay in the context and spoil all later packets.
        require(blocks and len(blocks) % BLOCK == 0, "The packet was cut short.")
        return self._decryptor.update(blocks)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class OverlapCipher:
    """Encrypts a packet's first 16 bytes and then its last 16, so the length stays the same."""

    def __init__(self, key: bytes, iv: bytes = bytes(BLOCK)) -> None:
        self._aes, self._iv = Aes(key), int.from_bytes(iv)

    def encrypt(self, data: bytes) -> bytes:
        data = self._aes.encrypt(self._mask(data[:BLOCK])) + data[BLOCK:]
        if len(data) > BLOCK:
            data = data[:-BLOCK] + self._aes.encrypt(self._mask(data[-BLOCK:]))
        return data

    def decrypt(self, data: bytes) -> bytes:
        if len(data) > BLOCK:
            data = data[:-BLOCK] + self._mask(self._aes.decrypt(data[-BLOCK:]))
        return self._mask(self._aes.decrypt(data[:BLOCK])) + data[BLOCK:]

    def _mask(self, block: bytes) -> bytes:
        return (int.from_bytes(block) ^ self._iv).to_bytes(BLOCK)


def salted(base: str, salt: bytes, modulus: int) -> bytes:
    """A key given in hex, with the salt added to its first bytes."""
    pairs = zip(bytes.fromhex(base), salt, strict=False)
    return bytes((a + b) % modulus for a, b in pairs) + bytes.fromhex(base)[len(salt) :]


class Keys(NamedTuple):
    """A brand's base key and IV, in hex. Each cube salts them with its MAC."""

    key: str
    iv: str

    def cipher(self, mac: str) -> OverlapCipher:
        salt = reversed_octets(mac)
        return OverlapCipher(salted(self.key, salt, 255), salted(self.iv, salt, 255))
