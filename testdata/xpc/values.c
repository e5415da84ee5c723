#include "check.h"

#include <time.h>
#include <xpc/xpc.h>

static const uuid_t uuid = {1, 2, [15] = 16};

static void single_values() {
    xpc_object_t date = xpc_date_create(-5);
    CHECK(xpc_get_type(date) == XPC_TYPE_DATE);
    CHECK_STRING(xpc_type_get_name(XPC_TYPE_DATE), "date");
    xpc_release(xpc_retain(date));
    CHECK_EQUAL(xpc_date_get_value(date), -5);
    CHECK(xpc_int64_get_value(date) == 0 && !xpc_equal(date, xpc_int64_create(-5)));
    xpc_release(date);

    int64_t before = (int64_t)clock_gettime_nsec_np(CLOCK_REALTIME);
    CHECK(llabs(xpc_date_get_value(xpc_date_create_from_current()) - before) < 3600000000000);

    CHECK(xpc_bool_create(true) == XPC_BOOL_TRUE &&
          !xpc_equal(xpc_bool_create(1), xpc_bool_create(0)));
    CHECK(xpc_get_type(xpc_null_create()) == XPC_TYPE_NULL);
    xpc_object_t text = xpc_string_create_with_format("%s %.1f", "pi", 3.14);
    CHECK_STRING(xpc_string_get_string_ptr(text), "pi 3.1");
    CHECK_EQUAL(xpc_string_get_length(text), 6);
    char part[8] = "";
    CHECK_EQUAL(xpc_data_get_bytes(xpc_data_create("abcde", 5), part, 3, sizeof part), 2);
    CHECK_STRING(part, "de");
}

#define CHECK_SHORTHANDS(kind, container, at) \
    do { \
        size_t size; \
        xpc_##kind##_set_bool(container, at, true); \
        CHECK(xpc_##kind##_get_bool(container, at)); \
        xpc_##kind##_set_int64(container, at, -7); \
        CHECK(xpc_##kind##_get_int64(container, at) == -7 && \
              !xpc_##kind##_get_string(container, at)); \
        xpc_##kind##_set_uint64(container, at, UINT64_MAX); \
        CHECK(xpc_##kind##_get_uint64(container, at) == UINT64_MAX); \
        xpc_##kind##_set_double(container, at, 0.5); \
        CHECK(xpc_##kind##_get_double(container, at) == 0.5); \
        xpc_##kind##_set_date(container, at, 9); \
        CHECK_EQUAL(xpc_##kind##_get_date(container, at), 9); \
        xpc_##kind##_set_data(container, at, "ab", 3); \
        CHECK_STRING(xpc_##kind##_get_data(container, at, &size), "ab"); \
        CHECK_EQUAL(size, 3); \
        xpc_##kind##_set_uuid(container, at, uuid); \
        CHECK(memcmp(xpc_##kind##_get_uuid(container, at), uuid, sizeof uuid) == 0); \
        xpc_##kind##_set_string(container, at, "last"); \
        CHECK_STRING(xpc_##kind##_get_string(container, at), "last"); \
        CHECK_EQUAL(xpc_##kind##_get_count(container), 1); \
    } while (0)

static void containers() {
    xpc_object_t array = xpc_array_create_empty(), dictionary = xpc_dictionary_create_empty();
    xpc_array_append_value(array, xpc_null_create());
    CHECK_SHORTHANDS(array, array, 0);
    CHECK_SHORTHANDS(dictionary, dictionary, "key");

    xpc_array_set_int64(array, XPC_ARRAY_APPEND, 4);
    CHECK(!xpc_array_apply(array, ^bool(size_t index, xpc_object_t value) {
        return index != 1 || xpc_int64_get_value(value) != 4;
    }));
    xpc_dictionary_set_value(dictionary, "list", array);
    CHECK(xpc_dictionary_get_array(dictionary, "list") == array);
    CHECK(!xpc_dictionary_get_dictionary(dictionary, "list"));
    CHECK(xpc_dictionary_apply(dictionary, ^bool(const char *key, xpc_object_t value) {
        return xpc_dictionary_get_value(dictionary, key) == value;
    }));

    xpc_object_t copy = xpc_copy(dictionary), values[] = {array, xpc_string_create("last")};
    xpc_object_t reordered = xpc_dictionary_create((const char *[]){"list", "key"}, values, 2);
    CHECK(xpc_equal(copy, reordered) && xpc_hash(copy) == xpc_hash(reordered));
    xpc_array_set_int64(array, 1, 5);
    CHECK(!xpc_equal(copy, dictionary));
    xpc_dictionary_set_value(copy, "key", nullptr);
    CHECK(xpc_dictionary_get_count(copy) == 1 && xpc_dictionary_get_array(copy, "list"));
    xpc_release(copy);
}

static void missing_service() {
    dispatch_semaphore_t told = dispatch_semaphore_create(0);
    xpc_handler_t handler = ^(xpc_object_t event) {
        CHECK(event == XPC_ERROR_CONNECTION_INVALID);
        dispatch_semaphore_signal(told);
    };
    xpc_connection_t connection =
        xpc_connection_create_mach_service("org.example.none", nullptr, 0);
    xpc_connection_set_event_handler(connection, handler);
    xpc_connection_resume(connection);
    xpc_object_t message = xpc_dictionary_create_empty();
    xpc_object_t reply = xpc_connection_send_message_with_reply_sync(connection, message);
    CHECK(xpc_get_type(reply) == XPC_TYPE_ERROR);
    CHECK_STRING(xpc_dictionary_get_string(reply, XPC_ERROR_KEY_DESCRIPTION), "Connection invalid");
    xpc_release(reply);
    xpc_connection_send_message_with_reply(connection, message, nullptr, handler);
    for (int events = 0; events < 2; events++)
        dispatch_semaphore_wait(told, DISPATCH_TIME_FOREVER);
    xpc_release(connection);
}

int main() {
    single_values();
    containers();
    missing_service();
}
