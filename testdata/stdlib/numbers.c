// flags: -fno-builtin
#include "check.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uuid/uuid.h>

static void conversions() {
    char *end;
    const char *problem;
    CHECK(strtol(" 0x1fz", &end, 0) == 31 && *end == 'z');
    errno = 0;
    CHECK(strtoimax("z", &end, 10) == 0 && *end == 'z' && errno == EINVAL);
    CHECK(strtoul("1", &end, 99) == 0 && *end == '1');
    CHECK(strtoll("9223372036854775808", nullptr, 10) == LLONG_MAX && errno == ERANGE);
    CHECK(strtonum("12", 1, 20, &problem) == 12 && !problem);
    CHECK_EQUAL(strtonum("21", 1, 20, &problem), 0);
    CHECK_STRING(problem, "too large");
    CHECK(imaxdiv(-7, 2).rem == -1 && div(7, 2).quot == 3);
    int point, negative;
    CHECK_STRING(ecvt(-12.345, 4, &point, &negative), "1235");
    CHECK(point == 2 && negative);
}

static void seeded_sequences() {
    CHECK_EQUAL(rand(), 16807);
    CHECK_EQUAL(rand(), 282475249);
    srand(0);
    CHECK_EQUAL(rand(), 520932930);
    CHECK_EQUAL(random(), 1804289383);
    srandom(42);
    CHECK_EQUAL(random(), 71876166);
    srandom(0);
    CHECK_EQUAL(random(), 577655601);
    CHECK_EQUAL(lrand48(), 851401618);
    CHECK_EQUAL(lrand48(), 1804928587);
    srand48(1);
    CHECK_EQUAL(lrand48(), 89400484);
}

static void entropy() {
    int seen = 0, ends[2];
    for (int i = 0; i < 1000; i++)
        seen |= 1 << arc4random_uniform(5);
    CHECK_EQUAL(seen, 31);
    uint64_t ours, theirs;
    CHECK_EQUAL(pipe(ends), 0);
    pid_t child = fork();
    arc4random_buf(&ours, sizeof ours);
    if (child == 0)
        _exit(write(ends[1], &ours, sizeof ours) < 0);
    CHECK(read(ends[0], &theirs, sizeof theirs) == sizeof theirs && ours != theirs);
    waitpid(child, nullptr, 0);
    char bytes[257];
    CHECK_EQUAL(getentropy(bytes, 256), 0);
    CHECK_FAILS(getentropy(bytes, 257), EINVAL);
}

static void uuids() {
    uuid_t uuid, other;
    uuid_string_t text;
    CHECK_EQUAL(uuid_parse("1b4e28ba-2fa1-11d2-883f-b9a761bde3fb", uuid), 0);
    uuid_unparse(uuid, text);
    CHECK_STRING(text, "1B4E28BA-2FA1-11D2-883F-B9A761BDE3FB");
    CHECK_EQUAL(uuid_parse("1b4e28ba-2fa1-11d2-883f-b9a761bde3f", uuid), -1);
    uuid_generate(uuid);
    uuid_generate_time(other);
    CHECK(uuid[6] >> 4 == 4 && other[6] >> 4 == 1 && uuid[8] >> 6 == 2);
    CHECK(uuid_compare(uuid, other) && !uuid_is_null(uuid));
    uuid_clear(uuid);
    CHECK(uuid_is_null(uuid));
}

int main() {
    conversions();
    seeded_sequences();
    entropy();
    uuids();
}
