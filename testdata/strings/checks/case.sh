# shellcheck shell=bash disable=SC2154
# An overflow ends the program: a fortified function with a trap, the stack protector with abort.
program main main.c -fstack-protector-all -D_FORTIFY_SOURCE=2
trapped=132
[[ $arch == x86_64 ]] || trapped=133

for function in memcpy strcpy strcat strlcpy; do
    expect_output 1234567 run ./main "$function" 1234567
    expect_status $trapped run ./main "$function" 12345678
    expect_match stderr 'detected buffer overflow'
done
expect_status 134 run ./main loop 123456789012345678901234
expect_match stderr 'stack buffer overflow'
