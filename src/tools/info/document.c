#include "tools/info/document.h"

#include "loader/support/json.h"
#include "loader/support/report.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NESTING = 8, INDENT = 4, KEY_WIDTH = 16, MAX_SHOWN_DEPTH = 32, SHORT_TEXT = 128 };

struct group {
    enum group_kind { OBJECT, LIST, ROW } kind;
    bool has_fields;
};

static struct {
    bool json;
    struct group groups[MAX_NESTING];
    int depth;
    int padding; // owed to the next field of a row
    uint64_t text_allowance;
} document;

static struct group *current() { return &document.groups[document.depth - 1]; }

void allow_text(uint64_t bytes) { document.text_allowance += bytes; }

static void write_string(const char *text) {
    char cut[SHORT_TEXT + sizeof "..."];
    size_t length = strnlen(text, SHORT_TEXT + document.text_allowance + 1);
    if (length > SHORT_TEXT + document.text_allowance) {
        snprintf(cut, sizeof cut, "%.*s...", SHORT_TEXT, text);
        text = cut;
        document.text_allowance = 0;
    } else if (length > SHORT_TEXT) {
        document.text_allowance -= length - SHORT_TEXT;
    }
    (document.json ? json_write_string : print_text)(stdout, text);
}

static void write_spaces(int count) {
    while (count-- > 0)
        putchar_unlocked(' ');
}

static void start_line(int depth) {
    putchar_unlocked('\n');
    write_spaces(depth * INDENT);
}

static void write_words(const char *key) {
    for (; *key; key++)
        putchar_unlocked(*key == '_' ? ' ' : *key);
}

static void start_json_field(const char *key) {
    if (current()->has_fields)
        putchar_unlocked(',');
    if (current()->kind != ROW)
        start_line(document.depth);
    else if (current()->has_fields)
        putchar_unlocked(' ');
    if (key) {
        json_write_string(stdout, key);
        fputs_unlocked(": ", stdout);
    }
}

// A row is one line of its list, so it adds no indentation.
static int text_depth() {
    int depth = 0;
    for (int i = 0; i < document.depth; i++)
        depth += document.groups[i].kind != ROW;
    return depth;
}

static void start_text_field(const char *key) {
    if (current()->kind == ROW && current()->has_fields)
        write_spaces(document.padding + 2);
    else
        start_line(text_depth());
    document.padding = 0;
    if (current()->kind == OBJECT) {
        write_words(key);
        putchar_unlocked(':');
        int spare = KEY_WIDTH - (int)strlen(key);
        write_spaces(spare > 0 ? spare : 1);
    }
}

static void start_field(const char *key) {
    (document.json ? start_json_field : start_text_field)(key);
    current()->has_fields = true;
}

static void begin_group(const char *key, enum group_kind kind) {
    if (document.json) {
        start_json_field(key);
        putchar_unlocked(kind == LIST ? '[' : '{');
    } else if (current()->kind == OBJECT) {
        start_line(document.depth);
        write_words(key);
        putchar_unlocked(':');
    }
    current()->has_fields = true;
    document.groups[document.depth++] = (struct group){kind};
}

void begin_object(const char *key) { begin_group(key, OBJECT); }
void begin_list(const char *key) { begin_group(key, LIST); }
void begin_row() { begin_group(nullptr, ROW); }

void end_group() {
    struct group ended = document.groups[--document.depth];
    if (document.json) {
        if (ended.kind != ROW && ended.has_fields)
            start_line(document.depth);
        putchar_unlocked(ended.kind == LIST ? ']' : '}');
    } else if (!ended.has_fields && document.depth && current()->kind == OBJECT) {
        fputs_unlocked(" none", stdout);
    }
}

void begin_document(bool json, const char *path, const char *arch) {
    enum { LEAST_ALLOWANCE = 64 << 20 };
    document.json = json;
    document.groups[0] = (struct group){OBJECT};
    document.depth = 1;
    document.text_allowance = LEAST_ALLOWANCE;
    if (json) {
        putchar_unlocked('{');
        put_text("path", path);
        put_text("arch", arch);
    } else {
        print_text(stdout, path);
        printf(arch ? " [%s]:" : ":", arch);
    }
}

void end_document(const char *error) {
    while (document.depth > 1)
        end_group();
    if (error)
        put_for_scripts("error", error);
    end_group();
    if (!document.json)
        putchar_unlocked('\n');
}

void put_after(const char *key, const char *lead, const char *text) {
    if (!text && !document.json)
        return;
    start_field(key);
    if (!document.json && current()->kind == ROW)
        fputs_unlocked(lead, stdout);
    if (text)
        write_string(text);
    else
        fputs_unlocked("null", stdout);
}

void put_text(const char *key, const char *text) { put_after(key, "", text); }

void put_column(const char *key, const char *text, int width) {
    put_text(key, text || document.json ? text : "");
    document.padding = width - (text ? (int)strnlen(text, (size_t)width) : 0);
}

void put_below(const char *key, const char *text) {
    if (document.json) {
        put_text(key, text);
    } else if (text) {
        start_line(text_depth() + 1);
        printf("%s: ", key);
        write_string(text);
    }
}

void put_for_scripts(const char *key, const char *text) {
    if (document.json)
        put_text(key, text);
}

void put_address(const char *key, uint64_t address) {
    start_field(key);
    printf(document.json ? "\"0x%" PRIX64 "\"" : "0x%09" PRIX64, address);
}

void put_number(const char *key, int64_t number) {
    start_field(key);
    if (!document.json && current()->kind == ROW) {
        write_words(key);
        putchar_unlocked('=');
    }
    printf("%" PRId64, number);
}

void put_flag(const char *key, bool set) {
    if (document.json) {
        start_field(key);
        fputs_unlocked(set ? "true" : "false", stdout);
    } else if (current()->kind != ROW) {
        put_text(key, set ? "yes" : "no");
    } else if (set) {
        start_field(key);
        putchar_unlocked('[');
        write_words(key);
        putchar_unlocked(']');
    }
}

void put_depth(const char *key, unsigned depth) {
    if (document.json) {
        put_number(key, depth);
        return;
    }
    start_field(key);
    document.padding = (int)(depth < MAX_SHOWN_DEPTH ? depth : MAX_SHOWN_DEPTH) * INDENT - 2;
}
