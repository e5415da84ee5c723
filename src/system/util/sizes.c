// Sizes as people write them: 4K, 1.5 M.
#include "system/core/errors.h"
#include "system/locale/locale.h"
#include "system/logging/warnings.h"
#include "system/process/process.h"
#include "system/stdlib/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// From libutil.h.
enum { HN_DECIMAL = 1, HN_NOSPACE = 2, HN_B = 4, HN_DIVISOR_1000 = 8 };
enum { HN_GETSCALE = 0x10, HN_AUTOSCALE = 0x20 };

enum { BYTES, KILO, MEGA, GIGA, TERA, PETA, EXA, BITS_PER_SCALE = 10 };
enum { SMALLEST_BLOCK = 512, LARGEST_BLOCK = 1 << 30 };
static const char unit_letters[] = "BKMGTPE";

// -1 if the text is not just a unit's letter, or empty.
static int scale_named(const char *unit) {
    if (!*unit)
        return BYTES;
    const char *letter = strchr(unit_letters, toupper((unsigned char)*unit));
    return letter && !unit[1] ? (int)(letter - unit_letters) : -1;
}

int darwin_expand_number(const char *text, uint64_t *result) {
    int saved_errno = errno;
    errno = 0;
    char *unit;
    uint64_t number = darwin_strtoul(text, &unit, 0);
    if (errno)
        return -1;
    int scale = scale_named(unit);
    if (scale < 0)
        return darwin_fail(DARWIN_EINVAL);
    if (number > UINT64_MAX >> scale * BITS_PER_SCALE)
        return darwin_fail(DARWIN_ERANGE);
    *result = number << scale * BITS_PER_SCALE;
    errno = saved_errno;
    return 0;
}

struct block_size {
    long count;
    int scale;
};

static struct block_size parse_block_size(const char *text) {
    char *unit;
    long count = darwin_strtol(text, &unit, 10);
    int scale = scale_named(unit);
    if (count < 0 || scale < 0 || scale > GIGA || (scale == BYTES && *unit)) {
        print_warning("%s: unknown blocksize", text);
        return (struct block_size){SMALLEST_BLOCK, BYTES};
    }
    count = count ? count : 1;
    long limit = LARGEST_BLOCK >> scale * BITS_PER_SCALE;
    if (count > limit) {
        print_warning("maximum blocksize is 1G");
        count = limit;
    } else if (scale == BYTES && count < SMALLEST_BLOCK) {
        print_warning("minimum blocksize is %d", SMALLEST_BLOCK);
        count = SMALLEST_BLOCK;
    }
    return (struct block_size){count, scale};
}

char *darwin_getbsize(int *heading_length, long *bytes) {
    static char heading[sizeof "1073741824K-blocks"];
    const char *text = darwin_getenv("BLOCKSIZE");
    struct block_size size = parse_block_size(text && *text ? text : "512");
    *heading_length = snprintf(heading, sizeof heading, "%ld%.*s-blocks", size.count,
                               size.scale != BYTES, &unit_letters[size.scale]);
    *bytes = size.count << size.scale * BITS_PER_SCALE;
    return heading;
}

// The first count of hundredths that, once rounded, needs more than that many digits.
static __int128 hundredths_limit(size_t digits) {
    __int128 limit = 100;
    for (size_t i = 0; i < digits && i < sizeof "9223372036854775807"; i++)
        limit *= 10;
    return limit - 50;
}

int darwin_humanize_number(char *out, size_t size, int64_t number, const char *suffix, int scale,
                           int flags) {
    bool is_automatic = scale & (HN_AUTOSCALE | HN_GETSCALE);
    if (!out || !suffix || scale < 0 || (scale > EXA && !is_automatic))
        return -1;
    if (size)
        *out = '\0';
    const char *sign = number < 0 ? "-" : "", *space = flags & HN_NOSPACE ? "" : " ";
    size_t fixed_size = strlen(sign) + strlen(space) + sizeof "K" + strlen(suffix);
    if (size <= fixed_size)
        return -1;

    int divisor = flags & HN_DIVISOR_1000 ? 1000 : 1024, used = BYTES;
    __int128 hundredths = (__int128)number * (number < 0 ? -100 : 100);
    __int128 limit = hundredths_limit(size - fixed_size);
    for (; is_automatic ? hundredths >= limit && used < EXA : used < scale; used++)
        hundredths /= divisor;
    if (scale & HN_GETSCALE)
        return used;

    char unit[2] = {used != BYTES || flags & HN_B ? unit_letters[used] : '\0'};
    if (used == KILO && divisor == 1000)
        unit[0] = 'k';
    if (flags & HN_DECIMAL && used != BYTES && hundredths < 995) {
        int tenths = (int)(hundredths + 5) / 10;
        if (size < fixed_size + strlen("0.0"))
            return -1;
        return snprintf(out, size, "%s%d%c%d%s%s%s", sign, tenths / 10,
                        locale_decimal_point(locale_current()), tenths % 10, space, unit, suffix);
    }
    return snprintf(out, size, "%s%lu%s%s%s", sign, (uint64_t)((hundredths + 50) / 100), space,
                    unit, suffix);
}
