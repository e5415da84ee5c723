"""Check a thin file's page hashes, without mydyld's own code."""

import hashlib
import struct
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
directory = data.rindex(b"\xfa\xde\x0c\x02")
hashes, _, _, count, limit, size, _, _, bits = struct.unpack_from(">5I4B", data, directory + 16)
assert count > 0
for page in range(count):
    contents = data[:limit][page << bits:(page + 1) << bits]
    assert data[directory + hashes + page * size:][:size] == hashlib.sha256(contents).digest(), page
