"""A program just past each limit. Prints a line for each: its name, and what its refusal says."""

import struct

import forge
from forge import Image, link, program

UNKNOWN = forge.command(0x77)
MIB = 1 << 20


def refused(name, image, message):
    image.write(name)
    print(name, message)


def linking(name, library, *commands):
    return program(link(library.write(name + ".dylib")), *commands)


refused("command_bytes", program(forge.command(0x77, tail=bytes(16 * MIB))),
        "more than 16 MiB of load commands")
refused("commands", program(*[UNKNOWN] * 32768), "more than 32768 load commands")
refused("command_string", program(forge.run_path("x" * 8192)), "LC_RPATH is longer than 8191 bytes")
refused("path", program(link("/" + "x" * 4095)), "path is longer than 4095 bytes")
refused("segments", program(*[forge.command(0x19, "64x")] * 252), "more than 255 segments")
refused("late_segment", program(early_commands=[UNKNOWN] * 1021), "among the first 1024 load commands")
refused("sections", program(sections={"__DATA": [(0, 0, 0)] * 1025}), "more than 1024 sections")
refused("span", program(zero_fill={"__DATA": 1 << 40}), "span more than 1 TiB")
refused("libraries", program(*[link("/x", forge.WEAK)] * 16384), "more than 16384 linked libraries")
refused("run_paths", program(*[forge.run_path("/x")] * 4097), "more than 4096 LC_RPATHs")
refused("embedded_paths", program(forge.environment("DYLD_LIBRARY_PATH=" + ":" * 1024)),
        "more than 1024 paths")
refused("tries", program(forge.environment("DYLD_LIBRARY_PATH=" + "@:" * 500),
                         forge.environment("DYLD_IMAGE_SUFFIX=" + ":" * 500),
        *[link("@x", forge.WEAK)] * 1000),
        "more than 2097152 paths were tried")

# Even a weak link or import may not be passed over for being past a limit.
hollow = struct.pack("<8I", 0xFEEDFACF, *forge.PROCESSOR, 6, 2, 104, 0, 0) + \
    forge.command(0x19, "16s4Q4I", b"__TEXT", 0, forge.PAGE, 0, 136, 1, 1, 0, 0) + link("h", 0xD)
for number in range(16383):
    with open(f"h{number}", "wb") as file:
        file.write(hollow)
refused("images", program(link(forge.LIBSYSTEM, forge.REEXPORT),
                          link(Image(*[link(f"h{n}", forge.WEAK) for n in range(16383)]).write("wide"))),
        "more than 16384 images")
refused("trie", linking("trie", Image(exports=forge.deep_trie(1025))).bind(b"_" + b"a" * 1023, weak=True),
        "exports trie is over 1024 deep")
refused("reexports", program(link(forge.reexport_chain("r", 258))).bind(b"_last", weak=True),
        "re-exports are over 256 deep")
renames = forge.trie([(b"", [(b"a", 1), (b"b", 2)]), (b"\x08\x01b\0", []), (b"\x08\x01a\0", [])])
refused("renames", linking("renames", Image(link("renames.dylib"), exports=renames)).bind(b"a", ordinal=-2),
        "flat namespace 'a' .re-exports are over 256 deep")

again_and_again = program(data=bytes(MIB)).bind(b"_" * MIB, weak=True)
again_and_again.binds += b"\x11\x90" * 100000
refused("names", again_and_again, "imported names add up to more than")
missing = program(data=bytes(8 * 65537))
missing.binds = b"\x11\x72\0" + b"".join(b"\x40_lacked%d\0\x90" % number for number in range(65537))
refused("missing", missing, "more than 65536 imported symbols are missing")

variable = {"data": bytes(24), "sections": {"__DATA": [(0, 24, forge.THREAD_LOCALS)]}}
refused("thread_locals",
        program(link(forge.chain("t", 1026, lambda following: Image(link(following), **variable)))),
        "more than 1024 images have thread-local variables")
refused("tuples",
        linking("tuples", Image(data=bytes(MIB), sections={"__DATA": [(0, 16 * 16385, forge.INTERPOSING)]})),
        "more than 16384 interposing tuples")
refused("tuple_sections",
        linking("tuple_sections", Image(sections={"__DATA": [(0, 16, forge.INTERPOSING)] * 17})),
        "more than 16 interposing sections")
borrower = linking("lender", Image(exports=forge.exports(b"_f"))).bind(b"_f", times=4097)
borrower.sections = {"__DATA": [(0, 8 * 4097, forge.INITIALIZERS)]}
refused("initializers", borrower, "more than 4096 initializers and terminators lie in other images")
