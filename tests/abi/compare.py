"""Hold every declaration in our *abi.h headers against Darwin's own headers.

A header with an "// sdk: HEADER..." comment is checked by name: DARWIN_X against X, darwin_x_t
against x_t, and struct darwin_x against struct x (or the typedef x, for a name in _t), field by
field. A field's trailing underscore, which keeps a host macro off it, is dropped. Fields whose names
start with "unchecked" stand for padding and private members.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

clang, sdk, arch, source = sys.argv[1:5]
COMPILE = [clang, "-target", f"{arch}-apple-macos15", "-isysroot", sdk, "-w", "-x", "c", "-std=gnu23",
           f"-I{source}", f"-I{source}/arch/{arch}", "-ferror-limit=0", "-fno-caret-diagnostics"]


def ask_clang(header, *options):
    return subprocess.run([*COMPILE, *options, header], check=True, stdout=subprocess.PIPE, text=True).stdout


def same_constant(ours):
    return [f"(long long)({ours}) == (long long)({ours.removeprefix('DARWIN_')})"]


def same_shape(ours, theirs):
    return [f"sizeof({ours}) == sizeof({theirs})", f"alignof({ours}) == alignof({theirs})"]


def same_record(record):
    name = record["name"].removeprefix("darwin_")
    ours = f"{record['tagUsed']} {record['name']}"
    theirs = name if name.endswith("_t") or name == "FILE" else f"{record['tagUsed']} {name}"
    claims = same_shape(ours, theirs)
    for field in record.get("inner", []):
        member = field.get("name", "unchecked")
        if field["kind"] != "FieldDecl" or member.startswith("unchecked") or field.get("isBitfield"):
            continue
        real = member.removesuffix("_")
        claims.append(f"__builtin_offsetof({ours}, {member}) == __builtin_offsetof({theirs}, {real})")
        if not field["type"]["qualType"].endswith("[]"):
            claims.append(f"sizeof((({ours} *)0)->{member}) == sizeof((({theirs} *)0)->{real})")
    return claims


def claims_of(header):
    """Only for names that this header spells out, since it may include another."""
    text = header.read_text()
    claims = []
    for name in re.findall(r"^#define (DARWIN_\w+) ", ask_clang(header, "-E", "-dM"), re.M):
        claims += same_constant(name) if f"#define {name} " in text else []
    for node in json.loads(ask_clang(header, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        if node["kind"] == "EnumDecl":
            for constant in (item.get("name", "") for item in node.get("inner", [])):
                if constant.startswith("DARWIN_") and re.search(rf"^(enum.*| +){constant}\b", text, re.M):
                    claims += same_constant(constant)
        elif node["kind"] == "VarDecl" and name.startswith("DARWIN_") and f" {name} = " in text:
            claims += same_constant(name)
        elif not name.startswith("darwin_"):
            continue
        elif node["kind"] == "RecordDecl" and "inner" in node and re.search(rf"\b{name} {{", text):
            claims += same_record(node)
        elif node["kind"] == "TypedefDecl" and name.endswith("_t") and re.search(rf"\b{name}[;\[]", text):
            claims += same_shape(name, name.removeprefix("darwin_"))
    return claims


def main():
    other_arch = "arm64" if arch == "x86_64" else "x86_64"
    headers = [Path(name) for name in sys.argv[5:]] or sorted(Path(source).rglob("*abi.h"))
    total = failures = 0
    for header in headers:
        real = " ".join(re.findall(r"^// sdk: (.*)", header.read_text(), re.M)).split()
        if not real or header.parent.name == other_arch:
            continue
        claims = claims_of(header)
        lines = [f"#define {word[2:]} 1" if word[:2] == "-D" else f"#include <{word}>" for word in real]
        lines += [f'#include "{header}"', *(f"static_assert({claim});" for claim in claims)]
        check = subprocess.run([*COMPILE, "-fsyntax-only", "-"], input="\n".join(lines), text=True)
        if check.returncode or not claims:
            print(f"{header} does not match the SDK", file=sys.stderr)
            failures += 1
        total += len(claims)
    print(f"{total} sizes, offsets and values compared for {arch}")
    return 1 if failures or not total else 0


sys.exit(main())
