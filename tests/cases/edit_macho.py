"""Edit a thin Mach-O file in place: edit_macho.py FILE COMMAND ARGUMENTS..., a function below each.

Numbers are Python literals. A new or longer command needs room, so link with -headerpad.
"""

import struct
import sys
from pathlib import Path

HEADER_SIZE = 32
path = Path(sys.argv[1])
data = bytearray(path.read_bytes()) if path.exists() else bytearray()


def number(text):
    return int(text, 0)


def read_commands():
    commands, at = [], HEADER_SIZE
    for _ in range(struct.unpack_from("<I", data, 16)[0]):
        size = struct.unpack_from("<I", data, at + 4)[0]
        commands.append(data[at:at + size])
        at += size
    return commands


def write_commands(commands):
    body = b"".join(commands)
    old_size = struct.unpack_from("<I", data, 20)[0]
    assert not any(data[HEADER_SIZE + old_size:HEADER_SIZE + len(body)]), "no room for the commands"
    struct.pack_into("<II", data, 16, len(commands), len(body))
    data[HEADER_SIZE:HEADER_SIZE + max(old_size, len(body))] = body.ljust(old_size, b"\0")


def matches(command, key):
    """A key is a command's number, or text that it holds."""
    return struct.unpack_from("<I", command)[0] == number(key) if key[0].isdigit() else key.encode() in command


def with_string(cmd, fields, text):
    tail = struct.pack(f"<{len(fields) + 1}I", 12 + 4 * len(fields), *fields) + text.encode() + b"\0"
    tail += bytes(-len(tail) % 8)
    return struct.pack("<II", cmd, 8 + len(tail)) + tail


def poke(offset, value):
    struct.pack_into("<I", data, number(offset), number(value))


def field(key, offset, value):
    commands = read_commands()
    struct.pack_into("<I", next(c for c in commands if matches(c, key)), number(offset), number(value))
    write_commands(commands)


def table(key, offset, hexadecimal):
    """Overwrite the start of the table whose file offset a command holds at `offset`."""
    command = next(c for c in read_commands() if matches(c, key))
    start, new = struct.unpack_from("<I", command, number(offset))[0], bytes.fromhex(hexadecimal)
    data[start:start + len(new)] = new


def remove(key):
    write_commands([c for c in read_commands() if not matches(c, key)])


def duplicate(key):
    commands = read_commands()
    write_commands([*commands, next(c for c in commands if matches(c, key))])


def add(cmd, *words):
    command = struct.pack(f"<{len(words) + 2}I", number(cmd), 8 + 4 * len(words), *map(number, words))
    write_commands([*read_commands(), command])


def string(cmd, text):
    """Replace the command that holds just a string, such as LC_LOAD_DYLINKER."""
    write_commands([with_string(number(cmd), [], text) if matches(c, cmd) else c for c in read_commands()])


def link_flags(name, flags):
    """Turn the link to a library into a dylib_use_command."""
    new = with_string(0xC, [0x1A741800, 0x10000, 0x10000, number(flags)], name)
    write_commands([new if matches(c, name) else c for c in read_commands()])


def sign(flags, entitlement=None):
    """Give it a signature that holds only flags and an entitlement. It needs one already, for room."""
    blobs = [(0, struct.pack(">4I", 0xFADE0C02, 16, 0x20400, number(flags)))]
    if entitlement:
        text = f"<plist><dict><key>{entitlement}</key>\n\t<true/></dict></plist>".encode()
        blobs.append((5, struct.pack(">II", 0xFADE7171, 8 + len(text)) + text))
    index, body = b"", b""
    for slot, blob in blobs:
        index += struct.pack(">II", slot, 12 + 8 * len(blobs) + len(body))
        body += blob
    table("0x1d", "8", (struct.pack(">3I", 0xFADE0CC0, 12 + len(index + body), len(blobs)) + index + body).hex())


def fat(bits, *slices):
    """Make FILE from thin files, with a 32- or 64-bit fat header."""
    wide = bits == "64"
    header, body = struct.pack(">II", 0xCAFEBABF if wide else 0xCAFEBABE, len(slices)), bytes(16384)
    for thin in (Path(name).read_bytes() for name in slices):
        arch = struct.unpack_from("<II", thin, 4)
        header += struct.pack(">IIQQI4x" if wide else ">5I", *arch, len(body), len(thin), 14)
        body += thin + bytes(-len(thin) % 16384)
    data[:] = header + body[len(header):]


globals()[sys.argv[2]](*sys.argv[3:])
path.write_bytes(data)
