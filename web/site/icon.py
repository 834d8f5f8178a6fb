"""The icon for a home screen, which has to be a PNG: a diamond on a card, on felt."""

import struct
import zlib

import numpy as np

_FELT, _CARD, _RED = (0x12, 0x46, 0x3A), (0xFF, 0xFD, 0xF7), (0xC2, 0x24, 0x34)


def png(size: int) -> bytes:
    y, x = np.abs(np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j])
    card = np.hypot(np.maximum(x - 0.32, 0), np.maximum(y - 0.5, 0)) - 0.1
    diamond = (x / 0.26 + y / 0.38 - 1) / 4.7
    picture = np.full((size, size, 3), _FELT, float)
    for distance, colour in ((card, _CARD), (diamond, _RED)):
        cover = np.clip(0.5 - distance * size / 2, 0, 1)[..., None]
        picture += (np.array(colour) - picture) * cover
    rows = b"".join(b"\0" + row.tobytes() for row in picture.round().astype(np.uint8))
    header = struct.pack(">2I5B", size, size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
