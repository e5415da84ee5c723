# shellcheck shell=bash disable=SC2154
for format in "${fixup_formats[@]}"; do
    for name in a b; do dylib $name user.c "$format" -DNAME=$name; done
    dylib strong user.c "$format" -DNAME=strong -DSTRONG
    driver main ./a ./b "$format"
    expect_output "a a" run ./main default:a default:b
    driver overridden ./a ./strong ./b "$format"
    expect_output "strong strong" run ./overridden default:a default:b

    # Earlier uses stay, and RTLD_LOCAL images take no part.
    expect_output "a strong" run ./main open:./strong default:a default:strong
    driver opener
    expect_output "a b" run ./opener local open:./a sym:a local open:./b sym:b
    expect_output a run ./opener open:./a local open:./b sym:b

    # The bind keeps its target loaded.
    expect_output "opener a b a" run ./opener open:./a open:./b open:./a close images sym:b
done

# Enough lookups that the loader stops asking each image and builds its index.
for name in $(seq 12); do
    dylib "many$name" many.c "-DNAME=many$name" "-DNUMBER=$name" -O0
done
program many check_many.c
expect_output ok run ./many

# Libraries that load together are bound straight from that index.
library all ./many{1..12}
library strong_first ./many7 ./many{2..6} ./many{8..12}
library rest ./many{2..12}
program together check_together.c
for format in "${fixup_formats[@]}"; do
    dylib many12 many.c -DNAME=many12 -DNUMBER=12 -O0 "$format"
    run ./together
done
