// Seeded random formats and stream operations, compared with plain models of them.
// flags: -fno-builtin
#include <check.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/param.h>
#include <unistd.h>

static uint64_t seed = 1;

static uint64_t random_bits() {
    seed ^= seed << 13;
    seed ^= seed >> 7;
    return seed ^= seed << 17;
}

static int below(int limit) { return random_bits() % limit; }

static void insert(char *text, size_t at, char byte) {
    memmove(text + at + 1, text + at, strlen(text + at) + 1);
    text[at] = byte;
}

// ISO C's rules for an integer, a character at a time.
static void model_integer(char *out, const char *flags, size_t width, int precision, char letter,
                          long value) {
    unsigned base = letter == 'x' ? 16 : letter == 'o' ? 8 : 10;
    bool is_negative = letter == 'd' && value < 0;
    *out = '\0';
    for (uint64_t rest = is_negative ? -(uint64_t)value : value; rest; rest /= base)
        insert(out, 0, "0123456789abcdef"[rest % base]);
    while ((int)strlen(out) < (precision < 0 ? 1 : precision))
        insert(out, 0, '0');
    if (letter == 'o' && strchr(flags, '#') && *out != '0')
        insert(out, 0, '0');
    size_t digits = strlen(out);
    if (letter == 'x' && strchr(flags, '#') && value) {
        insert(out, 0, 'x');
        insert(out, 0, '0');
    }
    if (is_negative || (letter == 'd' && strpbrk(flags, "+ ")))
        insert(out, 0, is_negative ? '-' : strchr(flags, '+') ? '+' : ' ');
    size_t prefix = strlen(out) - digits;
    while (strlen(out) < width) {
        if (strchr(flags, '-'))
            insert(out, strlen(out), ' ');
        else if (strchr(flags, '0') && precision < 0)
            insert(out, prefix, '0');
        else
            insert(out, 0, ' ');
    }
}

static void check_integer() {
    char flags[8] = "", format[32], expected[64], actual[64], letter = "duxo"[below(4)];
    for (int count = below(4); count > 0; count--)
        insert(flags, 0, "-+ #0"[below(5)]);
    int width = below(30), precision = below(2) ? -1 : below(25), room = 1 + below(63);
    long value = (long)random_bits() >> below(64);
    sprintf(format, "%%%s*.*l%c", flags, letter);
    model_integer(expected, flags, width, precision, letter, value);
    CHECK_EQUAL(snprintf(actual, room, format, width, precision, value), strlen(expected));
    expected[room - 1] = '\0';
    CHECK_STRING(actual, expected);
}

static void check_real_round_trip() {
    uint64_t bits = random_bits() >> (below(4) ? 0 : below(64));
    double value, hexadecimal, decimal;
    char text[128];
    memcpy(&value, &bits, sizeof value);
    sprintf(text, "%030a %+.17g", value, value);
    CHECK_EQUAL(sscanf(text, "%la%lg", &hexadecimal, &decimal), 2);
    CHECK(value != value || (hexadecimal == value && decimal == value));
}

// With a precision, the # flag changes nothing in %f, but takes the slow way to the digits.
static void check_short_real() {
    double value = (double)(random_bits() >> below(64)) / (UINT64_C(1) << below(64));
    char quick[64], slow[64];
    int precision = 1 + below(24);
    sprintf(quick, "%.*f", precision, value);
    sprintf(slow, "%#.*f", precision, value);
    CHECK_STRING(quick, slow);
    sprintf(quick, "%.*g", precision, value);
    sprintf(slow, "%.*e", precision - 1, value);
    CHECK(atof(quick) == atof(slow));
}

enum { LONGEST = 9000, STEPS = 150 };

static struct model {
    unsigned char bytes[LONGEST * STEPS];
    long length, position;
    bool appends;
} file;

static unsigned char scratch[sizeof file.bytes];

static int random_size() { return 1 + below(below(8) ? 20 : LONGEST - 1); }

static void step_write(FILE *stream) {
    int size = below(2) ? 1 : random_size();
    if (file.appends)
        file.position = file.length;
    unsigned char *bytes = file.bytes + file.position;
    for (int i = 0; i < size; i++)
        bytes[i] = below(8) ? 'a' + below(26) : '\n';
    if (size == 1)
        CHECK_EQUAL(putc_unlocked(*bytes, stream), *bytes);
    else if (below(2))
        CHECK_EQUAL(fwrite(bytes, 1, size, stream), size);
    else
        CHECK_EQUAL(fprintf(stream, "%.*s", size, (char *)bytes), size);
    file.position += size;
    file.length = MAX(file.length, file.position);
}

static void step_read(FILE *stream) {
    int size = random_size();
    long expected = MIN(size, file.length - file.position);
    const unsigned char *bytes = file.bytes + file.position,
                        *newline = memchr(bytes, '\n', expected);
    if (below(2)) {
        CHECK_EQUAL(fread(scratch, 1, size, stream), expected);
    } else {
        expected = newline ? newline + 1 - bytes : expected;
        CHECK_EQUAL(fgets((char *)scratch, size + 1, stream) != nullptr, expected > 0);
    }
    CHECK(memcmp(scratch, bytes, expected) == 0);
    file.position += expected;
}

static void step_push_back(FILE *stream) {
    int count = below(6);
    count = MIN(count, file.position);
    for (int i = 0; i < count; i++)
        CHECK_EQUAL(ungetc('a' + i, stream), 'a' + i);
    CHECK_EQUAL(ftell(stream), file.position - count);
    while (count-- > 0)
        CHECK_EQUAL(getc_unlocked(stream), 'a' + count);
}

static void step_seek(FILE *stream) {
    long origins[] = {[SEEK_SET] = 0, [SEEK_CUR] = file.position, [SEEK_END] = file.length};
    int whence = below(3);
    file.position = below(file.length + 1);
    CHECK_EQUAL(fseek(stream, file.position - origins[whence], whence), 0);
}

static void step_flush(FILE *stream) {
    CHECK_EQUAL(fflush(stream), 0);
    CHECK_EQUAL(lseek(fileno(stream), 0, SEEK_CUR), file.position);
}

// Darwin needs no seek between reading and writing, so the steps come in any order.
static void check_stream(const char *mode) {
    static void (*const steps[])(FILE *) = {step_read,  step_read,  step_push_back, step_seek,
                                            step_flush, step_write, step_write};
    FILE *stream = fopen("file", mode);
    file.appends = *mode == 'a';
    file.length = *mode == 'w' ? 0 : file.length;
    file.position = file.appends ? file.length : 0;
    if (below(4))
        CHECK_EQUAL(setvbuf(stream, nullptr, below(3), below(2) ? 0 : 8 + below(64)), 0);
    for (int i = 0; i < STEPS; i++) {
        steps[below(mode[1] == '+' ? 7 : 5)](stream);
        if (below(4) == 0)
            CHECK_EQUAL(ftell(stream), file.position);
    }
    CHECK(!ferror(stream) && fclose(stream) == 0);
    int descriptor = open("file", O_RDONLY);
    CHECK_EQUAL(read(descriptor, scratch, sizeof scratch), file.length);
    CHECK(memcmp(scratch, file.bytes, file.length) == 0 && close(descriptor) == 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        seed = atol(argv[1]);
    for (int i = 0; i < 10000; i++)
        check_integer();
    for (int i = 0; i < 1000; i++) {
        check_real_round_trip();
        check_short_real();
    }
    for (int i = 0; i < 12; i++) {
        check_stream("w+");
        check_stream("r");
        check_stream("a+");
        check_stream("r+");
    }
}
