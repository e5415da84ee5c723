"""Graphs and tables that are as deep as the limits allow."""

import forge
from forge import Image, link, program


def calling(following):
    """Its one initializer is the next library's function."""
    return Image(link(following), exports=forge.exports(b"_last"),
                 sections={"__DATA": [(0, 8, forge.INITIALIZERS)]}).bind(b"_last")


program(link(forge.chain("chain", 3000, calling))).bind(b"_last").write("long_chain")

# Enough lookups that the loader indexes the deep trie, and does so at the end of the re-exports.
path = Image(exports=forge.deep_trie(1024)).write("deep")
for number in range(256):
    path = Image(link(path, forge.REEXPORT)).write(f"reexport{number}")
client = Image(link(path), data=bytes(8 * 1023))
for length in range(1023):
    client.bind(b"_" + b"a" * length)
client.write("client")
Image(forge.run_path("@loader_path"), link("@rpath/absent")).write("broken")
