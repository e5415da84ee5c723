"""Writes Mach-O files that no linker would, into the current folder. ARCH names the processor."""

import os
import struct

ARM64 = os.environ["ARCH"] == "arm64"
PROCESSOR = (0x100000C, 0) if ARM64 else (0x1000007, 3)
PAGE = 16384 if ARM64 else 4096
RETURN_ZERO = bytes.fromhex("00008052c0035fd6" if ARM64 else "31c0c39090909090")
SYSTEM_CALL = bytes.fromhex("011000d4" if ARM64 else "0f059090")

READ, WRITE, EXECUTE = 1, 2, 4
SG_READ_ONLY = 0x10
LOAD, WEAK, REEXPORT = 0xC, 0x80000018, 0x8000001F
CODE, INITIALIZERS, INTERPOSING, THREAD_LOCALS = 0x80000400, 0x9, 0xD, 0x13
LIBSYSTEM = "/usr/lib/libSystem.B.dylib"
CODE_OFFSET = 16384  # the commands of most images fit below it


def padded(data, unit):
    return data + bytes(-len(data) % unit)


def command(cmd, layout="", *fields, tail=b""):
    body = padded(struct.pack("<" + layout, *fields) + tail, 8)
    return struct.pack("<II", cmd, 8 + len(body)) + body


def string(cmd, text):
    return command(cmd, "I", 12, tail=text.encode() + b"\0")


def link(name, kind=LOAD):
    return command(kind, "4I", 24, 0, 0, 0, tail=name.encode() + b"\0")


def run_path(text):
    return string(0x8000001C, text)


def environment(text):
    return string(0x27, text)


def uleb(value, width=1):
    more = value > 0x7F or width > 1
    return bytes([value & 0x7F | more << 7]) + (uleb(value >> 7, width - 1) if more else b"")


def trie(nodes):
    """A node is (entry, edges), and an edge is (text, the number of a node)."""
    def encode(entry, edges):
        return uleb(len(entry)) + entry + bytes([len(edges)]) + b"".join(
            text + b"\0" + uleb(offsets[child], 4) for text, child in edges)

    offsets, end = [0] * len(nodes), 0
    for number, node in enumerate(nodes):
        offsets[number] = end
        end += len(encode(*node))
    return b"".join(encode(*node) for node in nodes)


FUNCTION = b"\0" + uleb(CODE_OFFSET)


def exports(name, entry=FUNCTION):
    return trie([(b"", [(name, 1)]), (entry, [])])


def deep_trie(depth):
    """Exports _, _a, _aa and so on, each a node below the last."""
    edges = [[(b"a" if number else b"_", number + 1)] for number in range(depth - 1)] + [[]]
    return trie([(FUNCTION if number else b"", out) for number, out in enumerate(edges)])


class Image:
    """__TEXT with a function that returns 0, __DATA and __LINKEDIT. Any attribute may be changed."""

    def __init__(self, *commands, program=False, **changes):
        self.commands, self.early_commands, self.program = list(commands), [], program
        self.sdk = 13
        self.data, self.exports, self.binds = bytes(8), b"", b""
        self.symbols, self.strings = b"", b""  # if given, there is no trie
        self.protections = {"__TEXT": READ | EXECUTE, "__DATA": READ | WRITE, "__LINKEDIT": READ}
        self.sections = {}  # by segment: (offset, size, flags)
        self.zero_fill, self.flags = {}, {}
        vars(self).update(changes)

    def bind(self, name, ordinal=1, weak=False, times=1):
        """Binds the first pointers of __DATA."""
        self.data = self.data.ljust(8 * times, b"\0")
        self.binds += bytes([0x10 | ordinal if ordinal >= 0 else 0x30 | ordinal & 15, 0x40 | weak]) + name + \
            bytes([0, 0x71 + self.program, 0, 0xC0]) + uleb(times) + b"\0"
        return self

    def segment(self, name, address, offset, size):
        sections = b"".join(
            struct.pack("<16s16sQQ16xI12x", b"__part", name.encode(), address + start, length, flags)
            for start, length, flags in self.sections.get(name, []))
        memory = -(-size // PAGE) * PAGE + self.zero_fill.get(name, 0)
        return memory, command(0x19, "16s4Q4I", name.encode(), address, memory, offset, size, 7,
                               self.protections[name], len(sections) // 80, self.flags.get(name, 0),
                               tail=sections)

    def table_commands(self, start):
        if self.symbols:
            count = len(self.symbols) // 16
            return [command(0x2, "4I", start, count, start + len(self.symbols), len(self.strings)),
                    command(0xB, "4I56x", 0, 0, 0, count)]
        size = len(self.binds)
        return [command(0x80000022, "8xII16xII", start, size, start + size, len(self.exports))]

    def all_commands(self, path, code_offset, contents):
        address, offset, segments = self.program << 32, 0, []
        for name, content in contents.items():
            memory, segment = self.segment(name, address, offset, len(content))
            segments.append(segment)
            tables, address, offset = offset, address + memory, offset + len(content)
        identity = [link(os.path.abspath(path), 0xD)]
        if self.program:
            segments.insert(0, command(0x19, "16sQQ32x", b"__PAGEZERO", 0, 1 << 32))
            identity = [string(0xE, "/usr/lib/dyld"), command(0x80000028, "QQ", code_offset, 0)]
        return [*self.early_commands, *segments, *self.table_commands(tables), *identity,
                command(0x1B, "16x"), command(0x32, "4I", 1, 13 << 16, self.sdk << 16, 0),
                *self.commands, link(LIBSYSTEM)]

    def write(self, path):
        contents = {"__TEXT": b"", "__DATA": padded(self.data, PAGE),
                    "__LINKEDIT": self.symbols + self.strings + self.binds + self.exports + bytes(8)}
        commands_end = 32 + sum(map(len, self.all_commands(path, 0, contents)))
        code_offset = (commands_end // CODE_OFFSET + 1) * CODE_OFFSET
        contents["__TEXT"] = bytes(code_offset + PAGE)
        commands = self.all_commands(path, code_offset, contents)
        header = struct.pack("<8I", 0xFEEDFACF, *PROCESSOR, 2 if self.program else 6,
                             len(commands), sum(map(len, commands)), 0x200084, 0)
        with open(path, "wb") as file:  # with holes, as there may be thousands
            for offset, part in ((0, header + b"".join(commands)), (code_offset, RETURN_ZERO),
                                 (code_offset + PAGE, contents["__DATA"].rstrip(b"\0")),
                                 (code_offset + PAGE + len(contents["__DATA"]), contents["__LINKEDIT"])):
                file.seek(offset)
                file.write(part)
        return os.path.abspath(path)


def program(*commands, **changes):
    return Image(*commands, program=True, **changes)


def chain(prefix, length, make):
    """make(path of the next) gives each image. The last, which is written first, exports _last."""
    path = Image(exports=exports(b"_last")).write(f"{prefix}{length}")
    for number in reversed(range(1, length)):
        path = make(path).write(f"{prefix}{number}")
    return path


def reexport_chain(prefix, length):
    return chain(prefix, length, lambda following: Image(link(following, REEXPORT)))
