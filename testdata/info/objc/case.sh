# shellcheck shell=bash disable=SC2154
# linkers: lld ld64
source "$here/../common/steps.sh"

for format in "${fixup_formats[@]}"; do
    program main classes.m -O0 -lobjc "$format"
    run ./main >ran
    expect_json "[i['name'] for i in s['initializers']] == open('ran').read().splitlines() and
        len(s['initializers']) == 4" -inits main
    walk=$("$llvm/llvm-nm" main | awk '/ -\[Derived walk/ { print $1 }')
    expect_json "[(c['name'], c['superclass']) for c in s['objc_classes']] == [('Derived', 'Base'), ('Base', 'NSObject')] and
        [(m['kind'], m['name']) for m in s['objc_classes'][0]['methods']] == [('+', 'load'), ('-', 'walk:')] and
        int(s['objc_classes'][0]['methods'][1]['address'], 16) == 0x$walk and
        [(c['name'], c['class']) for c in s['objc_categories']] == [('Extra', 'NSObject')]" -objc main
done
