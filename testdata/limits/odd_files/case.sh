# shellcheck shell=bash disable=SC2154
# No file makes the loader crash, or work for long.
source "$root/testdata/limits/steps.sh"
forge >expected
while read -r name status message; do
    expect_status "$status" capped run "./$name"
    [[ -z $message ]] || expect_match stderr "$message"
    survives_tools "$name"
done <expected
for library in *.dylib; do survives_tools "$library"; done
