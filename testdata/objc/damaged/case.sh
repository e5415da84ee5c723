# shellcheck shell=bash disable=SC2154
# Metadata that is read before the program's code runs is checked first.
program main main.c -lobjc
expect_output 8 run ./main

expect_damage() {
    program main main.c -lobjc -w "-D$1"
    expect_status 134 run ./main
    expect_match stderr "^objc\[[0-9]+\]: .*/main has damaged Objective-C metadata: bad $2$"
}

expect_damage SELECTOR=WILD 'selector reference'
expect_damage LISTED=WILD 'class list'
expect_damage LISTED='&nsobject' 'class list'
expect_damage SUPERCLASS='&cls' superclass
expect_damage SUPERCLASS='&environ' superclass
expect_damage METACLASS='&cls' 'class flags'
expect_damage FLAGS=0x18000 'class flags'
expect_damage NAME=WILD 'class name'
expect_damage METHOD_COUNT=-1 'method list'
expect_damage METHOD_SIZE=0 'method list'
expect_damage METHOD_SIZE=0x8000000c 'method name'
expect_damage METHOD_NAME=WILD 'method name'
expect_damage FUNCTION='&offset' '\+load method'
expect_damage IVAR_OFFSET='&environ' 'ivar offset'
expect_damage IVAR_OFFSET='"read-only"' 'ivar offset'
expect_damage CATEGORY_CLASS=WILD superclass
expect_damage PROTOCOL=WILD protocol
