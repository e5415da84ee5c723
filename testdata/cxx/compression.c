// flags: -lz -lbz2
#include "check.h"

#include <bzlib.h>
#include <dlfcn.h>
#include <zlib.h>

static char text[20000], packed[sizeof text], unpacked[sizeof text];

static void check_zlib() {
    CHECK_EQUAL(crc32(0, (const Bytef *)"123456789", 9), 0xcbf43926);
    uLongf packed_size = sizeof packed, size = sizeof unpacked;
    CHECK_EQUAL(compress((Bytef *)packed, &packed_size, (Bytef *)text, sizeof text), Z_OK);
    CHECK_EQUAL(uncompress((Bytef *)unpacked, &size, (Bytef *)packed, packed_size), Z_OK);
    CHECK(packed_size < size / 2 && size == sizeof text && memcmp(text, unpacked, size) == 0);

    gzFile file = gzopen("text.gz", "w");
    CHECK(gzprintf(file, "%s %d", "line", 1) == 6 && gzclose(file) == Z_OK);
    file = gzopen("text.gz", "r");
    CHECK_STRING(gzgets(file, unpacked, 100), "line 1");
    CHECK_EQUAL(gzclose(file), Z_OK);
    CHECK(dlsym(dlopen("libz.dylib", RTLD_NOW), "crc32") == (void *)crc32);
}

static void check_bzip2() {
    unsigned packed_size = sizeof packed, size = sizeof unpacked;
    CHECK_EQUAL(BZ2_bzBuffToBuffCompress(packed, &packed_size, text, sizeof text, 1, 0, 0), BZ_OK);
    CHECK_EQUAL(BZ2_bzBuffToBuffDecompress(unpacked, &size, packed, packed_size, 0, 0), BZ_OK);
    CHECK(memcmp(packed, "BZh1", 4) == 0 && size == sizeof text &&
          memcmp(text, unpacked, size) == 0);
}

int main() {
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = 'a' + i * i % 7;
    check_zlib();
    check_bzip2();
}
