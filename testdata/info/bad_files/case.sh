# shellcheck shell=bash disable=SC2154
# A damaged file gets an answer in valid JSON, never a crash. MUTANTS sets how many are tried.
source "$here/../common/steps.sh"

mkdir mutants
for format in "${fixup_formats[@]}"; do
    program main "$here/../objc/classes.m" -O0 -lobjc "$format" -Wl,-adhoc_codesign
    python3 "$here/mutate.py" main mutants "${MUTANTS:-60}"
    for options in '--all --check' --check ''; do
        read -ra words <<<"$options"
        status=0
        info --json "${words[@]}" mutants/* >json 2>stderr || status=$?
        ((status == 1 || status == 3)) || fail "status $status with '$options': $(tail -20 stderr)"
        python3 -c "import json; assert len(json.load(open('json', encoding='utf-8'))) == ${MUTANTS:-60}"
    done
done

mkfifo pipe
touch empty
for file in pipe empty . /dev/zero; do
    expect_status 1 info --check "$file"
    expect_match stderr 'not a (regular|Mach-O) file'
done

edit main remove 0xe
expect_json "s['type'] == 'static program' and s['import_count']" main

# A long chain needs no deep stack, here or in whatever reads the JSON.
library chain/n0001 -install_name @loader_path/n0001
library chain/n0000 -install_name @loader_path/n0000 -Wl,-needed_library,chain/n0001
python3 "$here/chain.py" chain/n0000 chain 1000
(
    ulimit -s 256 -v 1000000
    expect_status 3 info --all --check --json chain/n0000
)
python3 -c "import json; assert max(d['depth'] for d in json.load(open('stdout'))[0]['dependents']) == 999"
