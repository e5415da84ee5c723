"""Copy a library, n0000, that links n0001 into a chain of COUNT: chain.py FILE FOLDER COUNT."""

import re
import sys
from pathlib import Path

pieces = re.split(rb"/n000([01])\0", Path(sys.argv[1]).read_bytes())
for number in range(int(sys.argv[3])):
    named = (b"/n%04d\0" % (number + int(piece)) if i % 2 else piece for i, piece in enumerate(pieces))
    Path(sys.argv[2], f"n{number:04}").write_bytes(b"".join(named))
