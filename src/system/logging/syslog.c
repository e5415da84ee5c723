#include "mydyld/loader.h"
#include "system/logging/abi.h"
#include "system/logging/system_log.h"
#include "system/process/process.h"
#include "system/stdio/format.h"
#include "system/strings/strings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static char identity[256];
static int options, default_facility = DARWIN_LOG_USER, priority_mask = 0xff;

bool system_log_is_on_stderr() { return darwin_getenv("OS_ACTIVITY_DT_MODE"); }

const char *system_log_sender(const char *sender) {
    return sender && *sender ? sender : *loader_program()->vars.progname;
}

static void write_to_stderr(const char *sender, const char *message) {
    size_t length = strlen(message);
    const char *newline = length > 0 && message[length - 1] == '\n' ? "" : "\n";
    dprintf(STDERR_FILENO, "%s[%d]: %s%s", system_log_sender(sender), getpid(), message, newline);
}

// The host's syslog would keep a descriptor that the program could see and close.
static void send_to_host(int priority, const char *sender, const char *message) {
    static const struct sockaddr_un address = {AF_UNIX, "/dev/log"};
    char *record;
    int length =
        asprintf(&record, "<%d>%s[%d]: %s", priority, system_log_sender(sender), getpid(), message);
    if (length < 0)
        return;
    int descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (descriptor >= 0) {
        sendto(descriptor, record, length, MSG_NOSIGNAL, &address, sizeof address);
        close(descriptor);
    }
    free(record);
}

void system_log_write(int priority, const char *sender, const char *message) {
    if (system_log_is_on_stderr())
        write_to_stderr(sender, message);
    else
        send_to_host(priority, sender, message);
}

void darwin_openlog(const char *name, int new_options, int facility) {
    snprintf(identity, sizeof identity, "%s", name ? name : "");
    options = new_options;
    if (facility & DARWIN_LOG_FACMASK)
        default_facility = facility & DARWIN_LOG_FACMASK;
}

void darwin_closelog() { darwin_openlog(nullptr, 0, DARWIN_LOG_USER); }

int darwin_setlogmask(int mask) {
    int previous = priority_mask;
    if (mask)
        priority_mask = mask;
    return previous;
}

// The format with each %m replaced, from malloc.
static char *with_error_text(const char *format, const char *error) {
    char *expanded = malloc(strlen(format) / 2 * strlen(error) + strlen(format) + 1),
         *end = expanded;
    if (!expanded)
        return nullptr;
    while (*format) {
        size_t size = format[0] == '%' && format[1] ? 2 : 1;
        end = size == 2 && format[1] == 'm' ? stpcpy(end, error) : mempcpy(end, format, size);
        format += size;
    }
    *end = '\0';
    return expanded;
}

char *system_log_format(const char *format, darwin_va_list list) {
    char *expanded = with_error_text(format, darwin_strerror(errno)), *message = nullptr;
    if (expanded)
        format_to_string(&message, &(struct format_options){locale_current()}, expanded, list);
    free(expanded);
    return message;
}

void darwin_vsyslog(int priority, const char *format, darwin_va_list list) {
    if (!(priority_mask & 1 << (priority & DARWIN_LOG_PRIMASK)))
        return;
    int saved_errno = errno;
    priority &= DARWIN_LOG_FACMASK | DARWIN_LOG_PRIMASK;
    if (!(priority & DARWIN_LOG_FACMASK))
        priority |= default_facility;
    char *message = system_log_format(format, list);
    if (message) {
        system_log_write(priority, identity, message);
        if (options & DARWIN_LOG_PERROR && !system_log_is_on_stderr())
            write_to_stderr(identity, message);
    }
    free(message);
    errno = saved_errno;
}
