# shellcheck shell=bash disable=SC2154
# Past each limit in docs/limits.md, the refusal is quick and names the limit.
source "$root/testdata/limits/steps.sh"
forge >expected
while read -r name message; do
    status=0
    { capped run "./$name" 2>stderr; } 2>/dev/null || status=$?
    ((status == 126 || status == 134)) || fail "$name: status $status: $(head -c 500 stderr)"
    expect_match stderr "$message"
    survives_tools "$name"
done <expected

driver opener
expect_status 0 run ./opener open:./trie.dylib "sym:$(printf 'a%.0s' {1..1023})" first open:./r1 sym:last
expect_match stderr 'not found \(an exports trie is over 1024 deep' 'not found \(re-exports are over 256 deep'
