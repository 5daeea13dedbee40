"""Finds private keys in binary files by their structure. That needs no password."""

import io
import re

_JAVA = (b"\xfe\xed\xfe\xed", b"\xce\xce\xce\xce")  # JKS and JCEKS
_BOUNCY_CASTLE = re.compile(rb"\0\0\0[\x01\x02]\0\0\0\x14")
_SEQUENCE = rb"\x30(?:[\x00-\x80]|\x81.|\x82..|\x83...)"
_PKCS = rb"\x2a\x86\x48\x86\xf7\x0d\x01"
_KEY_FILE = re.compile(
    b"|".join(
        [
            _SEQUENCE + rb"\x02\x01\x03.*?" + _PKCS + rb"\x0c\x0a\x01[\x01\x02\x05]",  # PKCS #12's key bags
            _SEQUENCE
            + rb"\x02\x01[\x00\x01](?:\x30.\x06|\x02[\x81\x82]|\x04[\x18-\x42])",  # PKCS #8, RSA, EC
            _SEQUENCE * 2 + rb"\x06." + _PKCS + rb"(?:\x05|\x0c\x01)",  # PKCS #8 under a password
            rb"(?:\x94.|\x95..|\xc5..?)[\x04-\x06]....[\x01\x11\x13\x16\x1b]",  # OpenPGP's secret key packet
            rb"\x07\x02\0\0....RSA2",  # a .NET key pair
        ]
    ),
    re.DOTALL,
)


def private_key_in(data: bytes) -> bytes:
    """Returns bytes that change whenever the key does, or none if the file holds no private key."""
    if data.startswith(_JAVA):
        return _in_java_store(io.BytesIO(data[8:]))
    if _BOUNCY_CASTLE.match(data):
        return data if _bouncy_castle_has_key(io.BytesIO(data[32:])) else b""
    return data if _KEY_FILE.match(data) else b""


def _in_java_store(store: io.BytesIO) -> bytes:
    keys = []
    for _ in range(_number(store, 4)):
        kind = _number(store, 4)
        _skip_alias_and_date(store)
        if kind == 1:
            keys.append(_field(store, 4))
            _skip_certificates(store, _number(store, 4))
        elif kind == 2:
            _skip_certificates(store, 1)
        else:  # a secret key is a serialised object, whose length is not given
            keys.append(store.read() if kind == 3 else b"")
            break
    return b"".join(sorted(keys))


def _bouncy_castle_has_key(store: io.BytesIO) -> bool:
    while (kind := _number(store, 1)) == 1:
        _skip_alias_and_date(store)
        _skip_certificates(store, _number(store, 4) + 1)
    return kind in (2, 3, 4)


def _skip_alias_and_date(store: io.BytesIO) -> None:
    _field(store, 2)
    store.read(8)


def _skip_certificates(store: io.BytesIO, count: int) -> None:
    while count and _field(store, 2) and _field(store, 4):
        count -= 1


def _field(store: io.BytesIO, width: int) -> bytes:
    return store.read(_number(store, width))


def _number(store: io.BytesIO, width: int) -> int:
    return int.from_bytes(store.read(width))
