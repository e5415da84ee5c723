// Reads a method's type string: the result's type, then each argument's, each followed by an
// offset.
#include "objc/classes/class.h"

#include <string.h>

struct type {
    const char *start; // null if there is none
    size_t length;
};

static const char *skip_brackets(const char *text) {
    int depth = 0;
    do
        depth += (strchr("[{(<", *text) != nullptr) - (strchr("]})>", *text) != nullptr);
    while (*++text && depth);
    return text;
}

static const char *skip_type(const char *text) {
    text += strspn(text, "rnNoORVAj^!+");
    if (*text && strchr("[{(", *text))
        return skip_brackets(text);
    if (strncmp(text, "@?", 2) == 0) // a block, perhaps with its signature
        return text[2] == '<' ? skip_brackets(text + 2) : text + 2;
    if (strncmp(text, "@\"", 2) == 0 && strchr(text + 2, '"'))
        return strchr(text + 2, '"') + 1;
    return *text ? text + 1 : text;
}

static const char *skip_offset(const char *text) {
    text += *text == '+';
    text += *text == '-';
    return text + strspn(text, "0123456789");
}

// The result is at position 0.
static struct type type_at(const struct objc_method *method, size_t position) {
    const char *text = method && method->types ? method->types : "";
    for (; *text && position; position--)
        text = skip_offset(skip_type(text));
    return *text ? (struct type){text, skip_type(text) - text} : (struct type){};
}

static void store_type(struct type type, char *buffer, size_t size) {
    if (!buffer)
        return;
    memset(buffer, 0, size);
    if (type.start)
        memcpy(buffer, type.start, type.length < size ? type.length : size);
}

unsigned darwin_method_getNumberOfArguments(const struct objc_method *method) {
    unsigned count = 0;
    while (type_at(method, count + 1).start)
        count++;
    return count;
}

void darwin_method_getReturnType(const struct objc_method *method, char *buffer, size_t size) {
    store_type(type_at(method, 0), buffer, size);
}

void darwin_method_getArgumentType(const struct objc_method *method, unsigned index, char *buffer,
                                   size_t size) {
    store_type(type_at(method, (size_t)index + 1), buffer, size);
}

char *darwin_method_copyReturnType(const struct objc_method *method) {
    struct type type = type_at(method, 0);
    return method ? strndup(type.start ? type.start : "", type.length) : nullptr;
}

char *darwin_method_copyArgumentType(const struct objc_method *method, unsigned index) {
    struct type type = type_at(method, (size_t)index + 1);
    return type.start ? strndup(type.start, type.length) : nullptr;
}
