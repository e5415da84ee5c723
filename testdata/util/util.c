// flags: -lutil
#include "check.h"

#include <err.h>
#include <mach-o/arch.h>
#include <mach-o/fat.h>

// The SDK lacks these headers: libutil.h, util.h, stringlist.h and sysdir.h.
enum { DECIMAL = 1, NOSPACE = 2, B = 4, DIVISOR_1000 = 8, GETSCALE = 0x10, AUTOSCALE = 0x20 };
int humanize_number(char *, size_t, int64_t, const char *, int, int);
int expand_number(const char *, uint64_t *);
char *fparseln(FILE *, size_t *, size_t *, const char[3], int);
struct list {
    char **strings;
    size_t capacity, count;
} *sl_init();
int sl_add(struct list *, char *);
char *sl_find(struct list *, const char *);
void sl_free(struct list *, int);
unsigned sysdir_start_search_path_enumeration(unsigned, unsigned);
unsigned sysdir_get_next_search_path_enumeration(unsigned, char *);

static const char *humanized(size_t size, int64_t number, int scale, int flags) {
    static char text[32];
    return humanize_number(text, size, number, "", scale, flags) < 0 ? "error" : text;
}

static void sizes() {
    enum { AS_LS = B | NOSPACE | DECIMAL };
    CHECK_STRING(humanized(5, 999, AUTOSCALE, AS_LS), "999B");
    CHECK_STRING(humanized(5, 1000, AUTOSCALE, AS_LS), "1.0K");
    CHECK_STRING(humanized(5, 1536, AUTOSCALE, AS_LS), "1.5K");
    CHECK_STRING(humanized(5, 10 << 20, AUTOSCALE, AS_LS), "10M");
    CHECK_STRING(humanized(5, INT64_MAX, AUTOSCALE, AS_LS), "8.0E");
    CHECK_STRING(humanized(7, -12500, AUTOSCALE, DIVISOR_1000), "-13 k");
    CHECK_STRING(humanized(32, 1 << 30, 2, 0), "1024 M");
    CHECK_STRING(humanized(2, 1, AUTOSCALE, 0), "error");
    CHECK_EQUAL(humanize_number((char[5]){}, 5, 3L << 30, "", GETSCALE, NOSPACE), 3);

    uint64_t number;
    CHECK(expand_number("3m", &number) == 0 && number == 3 << 20);
    CHECK_FAILS(expand_number("16E", &number), ERANGE);
    CHECK_FAILS(expand_number("1Q", &number), EINVAL);
}

static void check_block_size(const char *setting, const char *heading, long bytes, int warns) {
    char warning[100] = "";
    FILE *warnings = fmemopen(warning, sizeof warning, "w");
    err_set_file(warnings);
    setenv("BLOCKSIZE", setting, 1);
    int length;
    long size;
    CHECK_STRING(getbsize(&length, &size), heading);
    fclose(warnings);
    CHECK(length == (int)strlen(heading) && size == bytes &&
          !!strstr(warning, "blocksize") == warns);
}

static void text() {
    CHECK(rpmatch("Yes") == 1 && rpmatch("n") == 0 && rpmatch("maybe") == -1);

    char file[] = "# comment\na \\\nb# rest\n\nc\\#d\\\\\ne\\#\\f";
    FILE *stream = fmemopen(file, strlen(file), "r");
    size_t length, line = 0;
    CHECK_STRING(fparseln(stream, &length, &line, nullptr, 0), "a b");
    CHECK(length == 3 && line == 3);
    CHECK_STRING(fparseln(stream, nullptr, nullptr, nullptr, 0), "");
    CHECK_STRING(fparseln(stream, nullptr, nullptr, nullptr, 0), "c\\#d\\\\");
    CHECK_STRING(fparseln(stream, nullptr, nullptr, nullptr, 4), "e#\\f");
    CHECK(!fparseln(stream, nullptr, nullptr, nullptr, 0));

    struct list *list = sl_init();
    for (int i = 0; i < 50; i++)
        CHECK_EQUAL(sl_add(list, strdup(i == 40 ? "wanted" : "other")), 0);
    CHECK(list->count == 50 && sl_find(list, "wanted") == list->strings[40] && !sl_find(list, ""));
    sl_free(list, 1);
}

static const char *folders(unsigned kind, unsigned domains) {
    static char all[1024];
    char path[1024];
    *all = '\0';
    unsigned state = sysdir_start_search_path_enumeration(kind, domains);
    while ((state = sysdir_get_next_search_path_enumeration(state, path))) {
        strlcat(all, path, sizeof all);
        strlcat(all, ":", sizeof all);
    }
    return all;
}

static void architectures() {
    const NXArchInfo *info = NXGetArchInfoFromName("arm64e");
    CHECK(info->cputype == CPU_TYPE_ARM64 && info->cpusubtype == CPU_SUBTYPE_ARM64E);
    CHECK(info == NXGetArchInfoFromCpuType(CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64E | CPU_SUBTYPE_LIB64));
    NXFreeArchInfo(info);
    CHECK_STRING(NXGetArchInfoFromCpuType(CPU_TYPE_X86_64, CPU_SUBTYPE_MULTIPLE)->name, "x86_64");
    CHECK(NXGetArchInfoFromName("ppc")->byteorder == NX_BigEndian && !NXGetArchInfoFromName("z80"));
    CHECK(NXGetAllArchInfos()->name && NXGetLocalArchInfo()->cputype & CPU_ARCH_ABI64);

    struct fat_arch slices[] = {{CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_ALL},
                                {CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL},
                                {CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_H}};
    CHECK(NXFindBestFatArch(CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_H, slices, 3) == &slices[2]);
    CHECK(NXFindBestFatArch(CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_H, slices, 2) == &slices[1]);
    CHECK(!NXFindBestFatArch(CPU_TYPE_POWERPC, 0, slices, 3));
    struct fat_arch_64 wide[] = {{CPU_TYPE_I386}, {CPU_TYPE_ARM64}};
    CHECK(NXFindBestFatArch_64(CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_V8, wide, 2) == &wide[1]);
}

int main() {
    sizes();
    check_block_size("", "512-blocks", 512, 0);
    check_block_size("k", "1K-blocks", 1024, 0);
    check_block_size("4M", "4M-blocks", 4 << 20, 0);
    check_block_size("100", "512-blocks", 512, 1);
    check_block_size("7g", "1G-blocks", 1 << 30, 1);
    check_block_size("1x", "512-blocks", 512, 1);
    text();
    CHECK_STRING(folders(5, 0xffff), "~/Library:/Library:/Network/Library:/System/Library:");
    CHECK_STRING(folders(13, 1), "~/Library/Caches:");
    CHECK_STRING(folders(101, 2), "/Library:/Developer:");
    CHECK_STRING(folders(9, 8), "");
    architectures();
}
