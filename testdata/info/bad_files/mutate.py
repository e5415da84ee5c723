"""Write damaged copies of a file into a folder: mutate.py FILE FOLDER COUNT."""

import random
import sys
from pathlib import Path

original = Path(sys.argv[1]).read_bytes()
words = [at for at in range(0, len(original) - 4, 4) if any(original[at:at + 4])]
generator = random.Random(1)
for number in range(int(sys.argv[3])):
    data = bytearray(original)
    for at in generator.sample(words, generator.choice([1, 2, 8])):
        if generator.random() < 0.3:
            data[at:at + 4] = generator.choice([0, 0x7FFFFFFF, 0xFFFFFFFF, 0x4000]).to_bytes(4, "little")
        else:
            data[at + generator.randrange(4)] ^= 1 << generator.randrange(8)
    Path(sys.argv[2], str(number)).write_bytes(data)
