# shellcheck shell=bash disable=SC2154
source "$here/../runners.sh"
use_go
go_test=(go test -vet=off -exec mydyld)

expect_status 0 "${go_test[@]}" -v -run Passes
expect_match stdout '^--- PASS: TestPasses ' 'nil pointer dereference' '^ok'
expect_status 1 "${go_test[@]}" -run 'Fails|Panics'
expect_match stdout '^--- FAIL: TestFails' '^panic: .*nil pointer' 'example_test.go:26' '^exit status 2'
expect_status 1 "${go_test[@]}" -run Hangs -timeout 300ms
expect_match stdout '^panic: test timed out after 300ms'
expect_status 1 interrupted "${go_test[@]}" -run Hangs
expect_match stdout '^signal: interrupt'
