"""Turn files into fuzz inputs, as input.h describes them: pack.py FOLDER FILES..."""

import re
import struct
import sys
from pathlib import Path

UNIT = 8


def skip_padding(zeros):
    kept = zeros.end() % UNIT + UNIT
    return bytes(UNIT) + b"@@@@" + struct.pack("<H", (zeros.end() - kept) // UNIT) + bytes(kept)


folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for path in map(Path, sys.argv[2:]):
    (folder / path.name).write_bytes(re.sub(b"\0{96,}", skip_padding, path.read_bytes()))
