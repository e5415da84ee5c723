#include "check.h"

// The SDK lacks asl.h.
typedef struct object *object;
object asl_open(const char *, const char *, unsigned);
object asl_new(unsigned);
void asl_release(object);
int asl_set(object, const char *, const char *);
int asl_unset(object, const char *);
const char *asl_get(object, const char *);
const char *asl_key(object, unsigned);
int asl_set_filter(object, int);
int asl_add_log_file(object, int);
int asl_remove_log_file(object, int);
int asl_send(object, object);
int asl_log(object, object, int, const char *, ...);
int asl_log_message(int, const char *, ...);

int main() {
    object client = asl_open("sender", "org.example", 0), message = asl_new(0);
    CHECK_EQUAL(asl_add_log_file(client, 1), 0);
    errno = EAGAIN;
    CHECK_EQUAL(asl_log(client, nullptr, 3, "%d: %m", 5), 0);
    asl_log(client, nullptr, 7, "filtered");
    CHECK_EQUAL(asl_set_filter(client, 0xff), 0x3f);

    asl_set(message, "Message", "first");
    asl_set(message, "Extra", "");
    asl_set(message, "Level", "6");
    asl_set(message, "Message", "second");
    asl_unset(message, "Extra");
    CHECK_STRING(asl_key(message, 1), "Level");
    CHECK(!asl_key(message, 2) && !asl_get(message, "Extra"));
    asl_send(client, message);

    asl_remove_log_file(client, 1);
    asl_log(client, nullptr, 3, "not in the file");
    asl_log_message(5, "no %s", "client");
    asl_release(message);
    asl_release(client);
}
