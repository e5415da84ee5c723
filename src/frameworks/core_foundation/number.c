// Numbers and booleans. A long double holds every int64_t and every double on both processors.
#include "frameworks/core_foundation/string.h"
#include "system/core/errors.h"
#include "system/core/translate.h"

#include <math.h>
#include <string.h>

enum { SINT8 = 1, SINT16, SINT32, SINT64, FLOAT32, FLOAT64 };

struct cf_number {
    struct cf_object object;
    long type;
    long double value;
};

const struct cf_number *darwin_kCFBooleanTrue, *darwin_kCFBooleanFalse;

// After the six sized types come char, short, int, long, long long, float, double, CFIndex,
// NSInteger and CGFloat.
static long sized_type(long type) {
    static const uint8_t types[] = {0,       SINT8,   SINT16, SINT32, SINT64, FLOAT32,
                                    FLOAT64, SINT8,   SINT16, SINT32, SINT64, SINT64,
                                    FLOAT32, FLOAT64, SINT64, SINT64, FLOAT64};
    if (type < SINT8 || (size_t)type >= COUNT_OF(types))
        stop_program("CFNumber: bad type %ld", type);
    return types[type];
}

static size_t size_of(long sized) {
    return sized >= FLOAT32 ? 4 << (sized - FLOAT32) : 1 << (sized - SINT8);
}

static long double load(long sized, const void *value) {
    switch (sized) {
    case SINT8:
        return *(const int8_t *)value;
    case SINT16:
        return *(const int16_t *)value;
    case SINT32:
        return *(const int32_t *)value;
    case SINT64:
        return *(const int64_t *)value;
    case FLOAT32:
        return *(const float *)value;
    default:
        return *(const double *)value;
    }
}

static int64_t as_integer(long double value) {
    if (isnan(value))
        return 0;
    return value >= INT64_MAX ? INT64_MAX : value <= INT64_MIN ? INT64_MIN : (int64_t)value;
}

// NaN equals itself, and comes before everything else.
long darwin_CFNumberCompare(const struct cf_number *one, const struct cf_number *other) {
    if (isnan(one->value) || isnan(other->value))
        return !isnan(one->value) - !isnan(other->value);
    return COMPARE(one->value, other->value);
}

static bool equal(const void *one, const void *other) {
    return !darwin_CFNumberCompare(one, other);
}
static size_t hash(const void *number) { return as_integer(((struct cf_number *)number)->value); }

static void describe(const void *object, struct cf_string *onto) {
    const struct cf_number *number = object;
    int digits = number->type == FLOAT32 ? 7 : number->type == FLOAT64 ? 16 : 19;
    cf_string_printf(onto, "%.*Lg", digits, number->value);
}

static struct cf_number *create(enum cf_type kind, long type, long double value) {
    struct cf_number *number = cf_create(kind, sizeof *number);
    number->type = type;
    number->value = value;
    return number;
}

void cf_numbers_start() {
    cf_operations[CF_NUMBER] = (struct cf_operations){"CFNumber", nullptr, equal, hash, describe};
    cf_operations[CF_BOOLEAN] = (struct cf_operations){"CFBoolean", .describe = describe};
    darwin_kCFBooleanTrue = cf_make_permanent(create(CF_BOOLEAN, SINT8, true));
    darwin_kCFBooleanFalse = cf_make_permanent(create(CF_BOOLEAN, SINT8, false));
}

size_t darwin_CFBooleanGetTypeID() { return CF_BOOLEAN; }
int darwin_CFBooleanGetValue(const struct cf_number *boolean) { return boolean->value != 0; }

size_t darwin_CFNumberGetTypeID() { return CF_NUMBER; }
long darwin_CFNumberGetType(const struct cf_number *number) { return number->type; }
long darwin_CFNumberGetByteSize(const struct cf_number *number) { return size_of(number->type); }
int darwin_CFNumberIsFloatType(const struct cf_number *number) { return number->type >= FLOAT32; }

struct cf_number *darwin_CFNumberCreate([[maybe_unused]] const void *allocator, long type,
                                        const void *value) {
    return create(CF_NUMBER, sized_type(type), load(sized_type(type), value));
}

// False if the conversion loses something.
int darwin_CFNumberGetValue(const struct cf_number *number, long type, void *value) {
    union {
        int64_t integer; // its first bytes are the narrower ones
        float float32;
        double float64;
    } converted = {as_integer(number->value)};
    long sized = sized_type(type);
    if (sized == FLOAT32)
        converted.float32 = number->value;
    else if (sized == FLOAT64)
        converted.float64 = number->value;
    if (value)
        memcpy(value, &converted, size_of(sized));
    return equal(number, &(struct cf_number){.value = load(sized, &converted)});
}
