"""Files within the limits that could crash or stall a loader. Prints a line for each program: its
name, the status that it ends with, and what the loader says."""

import struct

import forge
from forge import EXECUTE, READ, WRITE, Image, link, program

MIB = 1 << 20


def ends(name, image, status=0, message=""):
    image.write(name)
    print(name, status, message)


def protected(image, segment, protection):
    image.protections[segment] = protection
    return image


# What the loader itself writes must lie in data that stays writable.
variable = [(0, 24, forge.THREAD_LOCALS)]
ends("sealed_variable", program(sections={"__DATA": variable}, flags={"__DATA": forge.SG_READ_ONLY}),
     126, "not in writable data")
in_commands = program(sections={"__TEXT": [(24, 24, forge.THREAD_LOCALS)]})
ends("variable_in_commands", protected(in_commands, "__TEXT", READ | WRITE | EXECUTE),
     126, "not in writable data")

# Code is scanned, and on arm64 rewritten, wherever a section claims that it is.
ends("endless_code", program(zero_fill={"__TEXT": 1 << 35}, sections={"__TEXT": [(0, 1 << 35, forge.CODE)]}))
ends("code_past_the_file", protected(program(zero_fill={"__LINKEDIT": MIB},
                                             sections={"__LINKEDIT": [(65536, 65536, forge.CODE)]}),
                                     "__LINKEDIT", READ | EXECUTE))
writable = program(data=bytes(8) + forge.SYSTEM_CALL, sections={"__DATA": [(0, 12, forge.CODE)]})
writable.bind(b"_puts")
ends("writable_code", protected(writable, "__DATA", READ | WRITE | EXECUTE))
ends("overlapping_initializers",
     program(data=bytes(MIB), sections={"__DATA": [(0, MIB, forge.INITIALIZERS)] * 1000}),
     126, "sections of segment '__DATA' overlap")

# Duplicates are found without comparing each name with every other.
prefix = "@" + "x" * 500
libraries = [link(f"{prefix}{number:05}", forge.WEAK) for number in range(16000)]
ends("many_libraries", program(*libraries, sdk=26))
ends("duplicate_library", program(*libraries, libraries[15000], sdk=26), 126, "duplicate linked dylib")
paths = [forge.run_path(f"{prefix}{number:05}") for number in range(4000)]
ends("many_run_paths", program(*paths, sdk=26))
ends("duplicate_run_path", program(*paths, paths[512], sdk=26), 126, "duplicate LC_RPATH")


def symbols(name_offsets):
    return b"".join(struct.pack("<IBBHQ", offset, 0xF, 1, 0, forge.CODE_OFFSET) for offset in name_offsets)


def importing(library, names, weak):
    image = program(link(library), data=bytes(8 * len(names)))
    image.binds = b"\x11\x72\0" + b"".join(bytes([0x40 | weak]) + name + b"\0\x90" for name in names)
    return image


names = [b"_%06d" % number for number in reversed(range(100000))]
strings = b"\0".join(names) + b"\0"
unsorted = Image(symbols=symbols(range(0, len(strings), 8)), strings=strings).write("unsorted.dylib")
ends("unsorted_symbols", importing(unsorted, names, weak=False))
ends("absent_symbols", importing(unsorted, [name + b"?" for name in names], weak=True))
for name, end in ("one_long_name", b"\0"), ("unterminated_name", b""):
    library = Image(symbols=symbols([0] * 200000), strings=b"x" * 4 * MIB + end).write(name + ".dylib")
    ends(name, importing(library, names[:100], weak=True))

# A node that leads back to itself, past an edge that is slow to step over.
loop = Image(exports=forge.trie([(b"", [(b"x" * 50000, 0), (b"a", 0)])])).write("loop.dylib")
ends("looping_trie", importing(loop, [b"a" * 1000] * 10000, weak=True))

# Flat lookups make the loader walk the whole trie, in which 65,025 names share a long prefix.
fan = [(bytes([byte]), byte) for byte in range(1, 256)]
nodes = [(b"", [(b"x" * 1000000, 1)]), (b"", [(text, 1 + byte) for text, byte in fan])]
nodes += [(b"", [(text, 1 + 255 * row + byte) for text, byte in fan]) for row in range(1, 256)]
shared = Image(exports=forge.trie(nodes + [(forge.FUNCTION, [])] * 255 * 255)).write("prefix.dylib")
flat = program(link(shared), data=bytes(MIB))
flat.binds = b"\x3e\x72\0\x41y\0" + b"\x3e\x90" * 100000
ends("shared_prefix", flat, 134, "long searches have read over 2 GiB")
