#!/usr/bin/env bash
# Gives the SDK a linker stub (.tbd) for each built-in library but libSystem, made from the .spec
# files, so that -lobjc, -liconv and -framework Foundation link.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"

# Prints a line "LIBRARY WORD..." for each line of a library's.
spec_lines() {
    shopt -s globstar
    awk '
        FNR == 1 { library = "" }
        { sub(/#.*/, "") }
        $1 == "library" { library = $2 }
        library && NF && library != "/usr/lib/libSystem.B.dylib" { print library, $0 }' "$root"/src/**/*.spec
}

# stub LIBRARY, with spec_lines as its input.
stub() {
    awk -v library="$1" '
        function list(key, targets, field, items) {
            if (items)
                printf "%s  - targets: [ %s ]\n    %s: [%s ]\n", key, targets, field, substr(items, 2)
        }
        $1 != library || $2 == "library" || $2 == "=initializer" { next }
        $2 == "reexport" { reexports = reexports ", \"" $3 "\""; next }
        {
            arch = $NF ~ /^@/ ? substr($NF, 2) : "both"
            symbols[arch] = symbols[arch] ", \"" ($2 ~ /^=/ ? substr($2, 2) : "_" $2) "\""
        }
        END {
            both = "x86_64-macos, arm64-macos"
            printf "--- !tapi-tbd\ntbd-version: 4\ntargets: [ %s ]\n", both
            printf "install-name: \"%s\"\n", library
            list("reexported-libraries:\n", both, "libraries", reexports)
            list("exports:\n", both, "symbols", symbols["both"])
            list("", "x86_64-macos", "symbols", symbols["x86_64"])
            list("", "arm64-macos", "symbols", symbols["arm64"])
            print "..."
        }'
}

# The name that -l or -framework looks for.
search_name() {
    local file=${1##*/}
    if [[ $1 == *.framework/* ]]; then
        echo "${1%%.framework/*}.framework/$file"
    else
        echo "${1%/*}/${file%%.*}"
    fi
}

lines=$(spec_lines)
cut -d' ' -f1 <<<"$lines" | sort -u | while read -r library; do
    for name in "${library%.dylib}" "$(search_name "$library")"; do
        mkdir -p "$sdk${name%/*}"
        # Another build may be linking against it.
        stub "$library" <<<"$lines" >"$sdk$name.tbd.$$"
        mv "$sdk$name.tbd.$$" "$sdk$name.tbd"
    done
done
