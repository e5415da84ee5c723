# shellcheck shell=bash disable=SC2154
program main main.c

expect_status 3 run ./main errors
expect_output 'prefix: Operation timed out
main: number 1: Operation timed out
main: plain
main: No such file or directory
BSD:ls: ERROR: bad
TO FIX: retry BSD:ls:1
main: fatal' cat stderr
expect_output 'leaving with 3 of 2' cat stdout

expect_status 134 run ./main assert
expect_match stderr "^Assertion failed: \(\*argv\[1\] != 'a'\), function main, file .*main.c, line [0-9]+\.$"

expect_status 0 run OS_ACTIVITY_DT_MODE=1 ./main
expect_match stderr '^sender\[[0-9]+\]: 5%m: Resource temporarily unavailable$' \
    '^main\[[0-9]+\]: \[org.example:test\] -1 2.5 ab sec 100000000%$'
expect_no_match stderr masked

# With a /dev of its own, the log is a socket of this test's.
unshare -Urm true || skip "the rest needs user namespaces"
unshare -Urm python3 "$here/listen.py" "${mydyld[@]}" ./main >records
expect_match records '^<139>sender\[[0-9]+\]: 5%m' '^<13>main.* 2.5 ab <private> 100000000%$'
