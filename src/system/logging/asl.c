// The writing half of asl.h, Apple's older system log. There is no store to search.
#include "system/core/errors.h"
#include "system/logging/abi.h"
#include "system/logging/system_log.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

// From asl.h. Levels are syslog's priorities.
enum { ASL_TYPE_MSG = 0, ASL_OPT_STDERR = 1 };
enum { DEFAULT_FILTER = (1 << (DARWIN_LOG_NOTICE + 1)) - 1, MAX_FILES = 16 };

static const char level_names[][10] = {"Emergency", "Alert",  "Critical", "Error",
                                       "Warning",   "Notice", "Info",     "Debug"};

struct property {
    struct property *next;
    char *value; // follows the key
    char key[];
};

// A message, or a client, whose properties are the defaults of the messages that it sends.
struct asl_object {
    atomic_int references;
    struct property *properties;
    int filter; // of what goes to the system log; files get every level
    int files[MAX_FILES], file_count;
};

static struct asl_object default_client = {.filter = DEFAULT_FILTER};

static struct asl_object *or_default(struct asl_object *client) {
    return client ? client : &default_client;
}

// The link to the property, or the one that ends the list.
static struct property **find_property(struct asl_object *object, const char *key) {
    struct property **link = &object->properties;
    while (*link && strcmp((*link)->key, key) != 0)
        link = &(*link)->next;
    return link;
}

const char *darwin_asl_get(struct asl_object *object, const char *key) {
    const struct property *property = object && key ? *find_property(object, key) : nullptr;
    return property ? property->value : nullptr;
}

const char *darwin_asl_key(const struct asl_object *object, uint32_t index) {
    const struct property *property = object ? object->properties : nullptr;
    for (; property && index > 0; index--)
        property = property->next;
    return property ? property->key : nullptr;
}

int darwin_asl_set(struct asl_object *object, const char *key, const char *value) {
    if (!object || !key)
        return -1;
    struct property *added = malloc(sizeof *added + strlen(key) + (value ? strlen(value) : 0) + 2);
    if (!added)
        return -1;
    char *after_key = stpcpy(added->key, key) + 1;
    added->value = value ? memcpy(after_key, value, strlen(value) + 1) : nullptr;
    struct property **link = find_property(object, key), *replaced = *link;
    added->next = replaced ? replaced->next : nullptr;
    *link = added;
    free(replaced);
    return 0;
}

int darwin_asl_unset(struct asl_object *object, const char *key) {
    if (!object || !key)
        return -1;
    struct property **link = find_property(object, key), *removed = *link;
    if (removed)
        *link = removed->next;
    free(removed);
    return 0;
}

struct asl_object *darwin_asl_new(uint32_t type) {
    if (type != ASL_TYPE_MSG)
        stop_program("asl_new: only messages are supported, not type %u", type);
    struct asl_object *object = malloc(sizeof *object);
    if (object)
        *object = (struct asl_object){.references = 1, .filter = DEFAULT_FILTER};
    return object;
}

struct asl_object *darwin_asl_retain(struct asl_object *object) {
    if (object)
        object->references++;
    return object;
}

void darwin_asl_release(struct asl_object *object) {
    if (!object || --object->references > 0)
        return;
    while (object->properties)
        darwin_asl_unset(object, object->properties->key);
    free(object);
}

int darwin_asl_remove_log_file(struct asl_object *client, int descriptor) {
    client = or_default(client);
    for (int i = 0; i < client->file_count; i++)
        if (client->files[i] == descriptor)
            client->files[i] = client->files[--client->file_count];
    return 0;
}

int darwin_asl_add_log_file(struct asl_object *client, int descriptor) {
    client = or_default(client);
    darwin_asl_remove_log_file(client, descriptor);
    if (descriptor < 0 || client->file_count == MAX_FILES)
        return -1;
    client->files[client->file_count++] = descriptor;
    return 0;
}

struct asl_object *darwin_asl_open(const char *sender, const char *facility, uint32_t options) {
    struct asl_object *client = darwin_asl_new(ASL_TYPE_MSG);
    if (!client)
        return nullptr;
    darwin_asl_set(client, "Sender", sender);
    darwin_asl_set(client, "Facility", facility);
    if (options & ASL_OPT_STDERR)
        darwin_asl_add_log_file(client, STDERR_FILENO);
    return client;
}

int darwin_asl_set_filter(struct asl_object *client, int filter) {
    int previous = or_default(client)->filter;
    or_default(client)->filter = filter;
    return previous;
}

static void write_to_file(int descriptor, int level, const char *sender, const char *text) {
    char date[sizeof "Jan 31 23:59:59"], host[HOST_NAME_MAX + 1] = "";
    strftime(date, sizeof date, "%b %e %T", localtime_r(&(time_t){time(nullptr)}, &(struct tm){}));
    gethostname(host, sizeof host);
    dprintf(descriptor, "%s %s %s[%d] <%s>: %s\n", date, host, sender, getpid(), level_names[level],
            text);
}

static int deliver(struct asl_object *client, struct asl_object *message, int level,
                   const char *text) {
    int saved_errno = errno;
    client = or_default(client);
    level = MIN(MAX(level, 0), DARWIN_LOG_DEBUG);
    const char *sender = darwin_asl_get(message, "Sender");
    sender = system_log_sender(sender ? sender : darwin_asl_get(client, "Sender"));
    if (client->filter & 1 << level)
        system_log_write(DARWIN_LOG_USER | level, sender, text);
    for (int i = 0; i < client->file_count; i++)
        write_to_file(client->files[i], level, sender, text);
    errno = saved_errno;
    return 0;
}

// A message gives its level as a digit or a name.
static int level_of(struct asl_object *message) {
    const char *name = darwin_asl_get(message, "Level");
    for (int level = 0; name && level <= DARWIN_LOG_DEBUG; level++)
        if (*name == '0' + level || strcasecmp(name, level_names[level]) == 0)
            return level;
    return DARWIN_LOG_NOTICE;
}

int darwin_asl_send(struct asl_object *client, struct asl_object *message) {
    const char *text = darwin_asl_get(message, "Message");
    return message ? deliver(client, message, level_of(message), text ? text : "") : 0;
}

int darwin_asl_vlog(struct asl_object *client, struct asl_object *message, int level,
                    const char *format, darwin_va_list list) {
    char *text = format ? system_log_format(format, list) : nullptr;
    int result = text ? deliver(client, message, level, text) : -1;
    free(text);
    return result;
}

int darwin_vasl_log_message(int level, const char *format, darwin_va_list list) {
    return darwin_asl_vlog(nullptr, nullptr, level, format, list);
}
