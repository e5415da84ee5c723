# shellcheck shell=bash disable=SC2154
# What stops a program says why; a class that we lack stops only one that uses it.
program main main.m AppKit.tbd -lobjc

expect_abort() {
    expect_status 134 run ./main "$1"
    expect_match stderr "${@:2}"
}

expect_status 0 run ./main nothing
expect_abort subclass NSView
expect_abort class NSView
expect_abort selector '^objc\[[0-9]+\]: -\[Clinger draw\]: unrecognized selector sent to instance 0x'
expect_abort weak 'Cannot form weak reference to instance \(0x[0-9a-f]+\) of class Clinger'
expect_abort pool 'Invalid or prematurely-freed autorelease pool'
expect_abort throw '^uncaught Clinger$' 'terminating due to uncaught exception of type Clinger'
