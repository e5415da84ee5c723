# shellcheck shell=bash disable=SC2154
# linkers: lld ld64
program main main.m -framework Foundation
expect_status 134 run ./main raise
expect_match stderr \
    '^[0-9-]{10} [0-9:]{8}\.[0-9]{3} main\[[0-9]+:[0-9]+\] naïve -3 2.5 <NSObject: 0x[0-9a-f]+> \(null\) end$' \
    "Terminating app due to uncaught exception 'NSRangeException', reason: 'index 9'"

program demo "$root/testdata/demo/load_and_initialize.m" -framework Foundation \
    -Wno-objc-protocol-method-implementation
expect_status 0 run ./demo
expect_output "+[Animal load] +[Dog load] +[Puppy load] +[Dog(Tricks) load] constructor main
+[Animal initialize] +[Dog(Tricks) initialize] +[Puppy initialize] Puppy says woof" \
    cut -d' ' -f4- stderr
