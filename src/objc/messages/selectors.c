#include "objc/messages/selectors.h"

#include "objc/support/locks.h"

#include <string.h>

#define SELECTOR_NAME(field, name) name,
const struct known_selectors known_selectors = {KNOWN_SELECTORS(SELECTOR_NAME)};

static struct map selectors;

// A selector outlives the image or the buffer that first named it.
static const char *copy_forever(const char *name) {
    enum { CHUNK_SIZE = 16384 };
    static char *next;
    static size_t room;
    size_t size = strlen(name) + 1;
    if (size > room) {
        room = size + CHUNK_SIZE;
        next = objc_allocate(room);
    }
    char *copy = memcpy(next, name, size);
    next += size;
    room -= size;
    return copy;
}

void selectors_start() {
    enum { USUAL_BUILT_IN_COUNT = 128 };
    map_reserve(&selectors, USUAL_BUILT_IN_COUNT);
    const char *names = (const char *)&known_selectors;
    for (size_t at = 0; at < sizeof known_selectors; at += strlen(names + at) + 1)
        names_add(&selectors, names + at)->value = (void *)(names + at);
}

SEL selector_named(const char *name) {
    struct map_entry *entry = names_add(&selectors, name);
    if (!entry->value)
        entry->key = entry->value = (void *)copy_forever(name);
    return entry->value;
}

void selectors_make_unique(SEL *references, size_t count) {
    map_reserve(&selectors, count);
    for (size_t i = 0; i < count; i++)
        references[i] = selector_named(references[i]);
}

SEL darwin_sel_registerName(const char *name) {
    HOLD(RUNTIME_LOCK);
    return name ? selector_named(name) : nullptr;
}

SEL darwin_sel_lookUpByName(const char *name) {
    HOLD(RUNTIME_LOCK);
    return name ? value_of(names_find(&selectors, name)) : nullptr;
}

int darwin_sel_isMapped(SEL selector) {
    return selector && darwin_sel_lookUpByName(selector) == selector;
}

const char *darwin_sel_getName(SEL selector) { return selector ? selector : "<null selector>"; }
int darwin_sel_isEqual(SEL one, SEL other) { return one == other; }
