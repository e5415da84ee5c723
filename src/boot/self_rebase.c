// The first code to run. The kernel has put us at a random address, and every pointer in our data
// still holds its link-time value, so this may use none of them and may call nothing.
#include <elf.h>

#define OWN [[gnu::visibility("hidden")]] // so that it is reached relative to the code

OWN extern const Elf64_Ehdr __ehdr_start;
OWN extern Elf64_Dyn _DYNAMIC[];

static Elf64_Xword *dynamic_value(Elf64_Sxword tag) {
    Elf64_Dyn *entry = _DYNAMIC;
    while (entry->d_tag != tag)
        entry++;
    return &entry->d_un.d_val;
}

// The linker sorts the relative relocations first, and counts them.
void rebase_self() {
    Elf64_Addr slide = (Elf64_Addr)&__ehdr_start;
    Elf64_Xword *table = dynamic_value(DT_RELA), *count = dynamic_value(DT_RELACOUNT);
    const Elf64_Rela *relocations = (const Elf64_Rela *)(slide + *table);
    for (Elf64_Xword i = 0; i < *count; i++)
        *(Elf64_Addr *)(slide + relocations[i].r_offset) = slide + relocations[i].r_addend;

    // glibc would do them all again. Leave it only its choices of routine by processor.
    *table += *count * sizeof *relocations;
    *dynamic_value(DT_RELASZ) -= *count * sizeof *relocations;
    *count = 0;
}
