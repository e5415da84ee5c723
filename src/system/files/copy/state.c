// copyfile_state_t.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/files/copy/copy.h"

#include <stdlib.h>
#include <string.h>

struct property {
    uint8_t offset, size;
};

#define PROPERTY(name, member) \
    [DARWIN_COPYFILE_STATE_## \
        name] = {offsetof(struct copy_state, member), sizeof((struct copy_state *)0)->member}

static const struct property properties[] = {
    PROPERTY(SRC_FD, source),         PROPERTY(SRC_FILENAME, source_path),
    PROPERTY(DST_FD, destination),    PROPERTY(DST_FILENAME, destination_path),
    PROPERTY(STATUS_CB, callback),    PROPERTY(STATUS_CTX, context),
    PROPERTY(COPIED, copied),         PROPERTY(XATTRNAME, attribute_name),
    PROPERTY(WAS_CLONED, was_cloned),
};

struct copy_state *darwin_copyfile_state_alloc() {
    struct copy_state *state = malloc(sizeof *state);
    if (state)
        *state = (struct copy_state)NEW_COPY_STATE;
    return state;
}

int darwin_copyfile_state_free(struct copy_state *state) {
    if (state) {
        free(state->source_path);
        free(state->destination_path);
    }
    free(state);
    return 0;
}

int darwin_copyfile_state_get(const struct copy_state *state, uint32_t name, void *value) {
    if (!value)
        return darwin_fail(DARWIN_EFAULT);
    if (name >= COUNT_OF(properties) || !properties[name].size)
        return darwin_fail(DARWIN_EINVAL);
    memcpy(value, (const char *)state + properties[name].offset, properties[name].size);
    return 0;
}

static int set_path(char **path, const char *value) {
    free(*path);
    return (*path = strdup(value)) ? 0 : -1;
}

int darwin_copyfile_state_set(struct copy_state *state, uint32_t name, void *value) {
    if (!value)
        return darwin_fail(DARWIN_EFAULT);
    switch (name) {
    case DARWIN_COPYFILE_STATE_SRC_FILENAME:
        return set_path(&state->source_path, value);
    case DARWIN_COPYFILE_STATE_DST_FILENAME:
        return set_path(&state->destination_path, value);
    case DARWIN_COPYFILE_STATE_STATUS_CB:
        state->callback = value;
        return 0;
    case DARWIN_COPYFILE_STATE_STATUS_CTX:
        state->context = value;
        return 0;
    case DARWIN_COPYFILE_STATE_PRESERVE_SUID:
        state->keeps_set_id = *(const uint32_t *)value;
        return 0;
    default:
        return darwin_fail(DARWIN_EINVAL);
    }
}
