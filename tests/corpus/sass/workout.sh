#!/bin/sh
set -eu
mkdir styles
for i in $(seq 10); do echo "a { width: ${i}px * 2 }" >"styles/$i.scss"; done
set -- "$BIN" "${BIN%/*}/sass.snapshot" --no-source-map --no-unicode

# Several files are compiled by several isolates.
$RUN "$@" styles:out
cat out/*.css | cksum

$RUN "$@" --watch styles:watched >&2 &
trap 'kill $!' EXIT
until grep -qs changed watched/1.css; do
    kill -0 $!
    echo 'a { state: changed }' >styles/1.scss
    sleep 1
done
cat watched/1.css
