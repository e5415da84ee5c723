# shellcheck shell=bash
# The SDK has no libresolv to link against, so an empty library of that name stands in.
for name in ninit ndestroy setservers getservers nquery dn_expand ns_get16; do
    echo "void res_9_$name(void) {}"
done >stub.c
dylib libresolv.dylib stub.c -install_name /usr/lib/libresolv.9.dylib
program main main.c libresolv.dylib
rm libresolv.dylib
run ./main
