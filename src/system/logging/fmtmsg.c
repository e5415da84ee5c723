// fmtmsg, in Darwin's layout: "label: SEVERITY: text", then "TO FIX: action tag".
#include "system/logging/abi.h"
#include "system/process/process.h"
#include "system/stdio/stream.h"

#include <string.h>

enum part { PART_LABEL, PART_SEVERITY, PART_TEXT, PART_ACTION, PART_TAG, PART_COUNT };

#define ALL_PARTS "label:severity:text:action:tag"

// Reads the next keyword of a list such as MSGVERB. PART_COUNT is an unknown one.
static enum part take_part(const char **list) {
    static const char keywords[][9] = {"label", "severity", "text", "action", "tag"};
    size_t length = strcspn(*list, ":");
    enum part part = 0;
    while (part < PART_COUNT &&
           (strlen(keywords[part]) != length || strncmp(keywords[part], *list, length) != 0))
        part++;
    *list += length + ((*list)[length] == ':');
    return part;
}

static const char *chosen_parts() {
    const char *list = darwin_getenv("MSGVERB");
    if (!list || !*list)
        return ALL_PARTS;
    for (const char *rest = list; *rest;)
        if (take_part(&rest) == PART_COUNT)
            return ALL_PARTS;
    return list;
}

static bool print_message(darwin_FILE *stream, const char *list,
                          const char *const texts[PART_COUNT]) {
    static const char separators[][3] = {": ", ": ", ": ", "\n", " "};
    bool is_first = true, is_written = true;
    LOCK_FOR_BLOCK(stream);
    while (*list) {
        enum part part = take_part(&list);
        if (!texts[part])
            continue;
        is_written &= stream_printf(stream, "%s%s%s", is_first ? "" : separators[part],
                                    part == PART_ACTION ? "TO FIX: " : "", texts[part]) >= 0;
        is_first = false;
    }
    return is_first || (is_written && darwin_fputc('\n', stream) != DARWIN_EOF);
}

static bool print_to_console(const char *const texts[PART_COUNT]) {
    darwin_FILE *console = darwin_fopen("/dev/console", "ae");
    if (!console)
        return false;
    bool is_written = print_message(console, ALL_PARTS, texts);
    return darwin_fclose(console) == 0 && is_written;
}

int darwin_fmtmsg(long classification, const char *label, int severity, const char *text,
                  const char *action, const char *tag) {
    static const char severities[][8] = {"", "HALT", "ERROR", "WARNING", "INFO"};
    const char *texts[] = {
        label, severity > 0 && severity <= DARWIN_MM_INFO ? severities[severity] : nullptr, text,
        action, tag};
    int failures = DARWIN_MM_OK; // both together make MM_NOTOK
    if (classification & DARWIN_MM_PRINT && !print_message(darwin___stderrp, chosen_parts(), texts))
        failures |= DARWIN_MM_NOMSG;
    if (classification & DARWIN_MM_CONSOLE && !print_to_console(texts))
        failures |= DARWIN_MM_NOCON;
    return failures;
}
