# shellcheck shell=bash disable=SC2154
# So many imports that they are bound through a table of the library's exports, in huge pages.
count=12000
mapfile -t numbers < <(seq 0 $((count - 1)))
for number in "${numbers[@]}"; do echo "int number_${number}_of_a_great_many = $number;"; done >many.c
{
    printf 'extern int number_%s_of_a_great_many;\n' "${numbers[@]}"
    echo "const int imported_count = $count; int *const imported[] = {"
    printf '&number_%s_of_a_great_many,\n' "${numbers[@]}"
    echo "};"
} >table.c
echo "int z_reexported = 9;" >inner.c
dylib inner inner.c
program many.o -c many.c
program table.o -c table.c

# lld miscounts the ordinals of libraries that come after a re-exported one, hence -lSystem.
LC_DYSYMTAB=11 nextdefsym=20
for format in "${fixup_formats[@]}"; do
    dylib many many.o exports.c -lSystem -Wl,-reexport_library,inner "$format"
    program main imports.c table.o ./many "$format"
    dylib many many.o exports.c -lSystem -Wl,-reexport_library,inner "$format" -DWITHOUT_OPTIONAL
    run ./main

    # The symbol table's count of them is only a guide.
    for guide in 5000 0; do
        edit many field $LC_DYSYMTAB $nextdefsym $guide
        run ./main
    done
done
