// exc_server, which unpacks an exception with 32-bit codes and calls the program's
// catch_exception_raise*. Programs that want wider codes bring a server that MIG has generated.
#include "mydyld/dyld.h"
#include "system/core/errors.h"
#include "system/mach/exception.h"

typedef darwin_kern_return_t catch_default(darwin_mach_port_t port, darwin_mach_port_t thread,
                                           darwin_mach_port_t task, int type, int *codes,
                                           unsigned code_count);
typedef darwin_kern_return_t catch_state(darwin_mach_port_t port, int type, int *codes,
                                         unsigned code_count, int *flavor, uint32_t *old,
                                         unsigned old_count, uint32_t *new, unsigned *new_count);

// Arguments past the eighth lie where Darwin's arm64 and Linux's agree, since a pointer follows
// each narrow one.
typedef darwin_kern_return_t
catch_state_identity(darwin_mach_port_t port, darwin_mach_port_t thread, darwin_mach_port_t task,
                     int type, int *codes, unsigned code_count, int *flavor, uint32_t *old,
                     unsigned old_count, uint32_t *new, unsigned *new_count);

struct identity {
    uint32_t descriptor_count;
    struct darwin_mach_msg_port_descriptor_t thread, task;
};

struct cause {
    struct darwin_NDR_record_t ndr;
    int type;
    unsigned code_count;
    int codes[2];
    struct exception_state state; // unless the behavior is the default
};

struct reply {
    struct darwin_mig_reply_error_t plain;
    struct exception_state state;
};

static void *find_catcher(unsigned behavior) {
    static const char names[][40] = {"catch_exception_raise", "catch_exception_raise_state",
                                     "catch_exception_raise_state_identity"};
    void *const default_search = (void *)-2; // RTLD_DEFAULT
    return darwin_dlsym(default_search, names[behavior - DARWIN_EXCEPTION_DEFAULT]);
}

static darwin_kern_return_t serve(message_header *request, unsigned behavior, struct reply *reply) {
    struct identity *who = (struct identity *)(request + 1);
    struct cause *cause = behavior == DARWIN_EXCEPTION_STATE ? (void *)who : (void *)(who + 1);
    size_t size = (char *)&cause->state - (char *)request;
    if (behavior != DARWIN_EXCEPTION_DEFAULT)
        size += exception_state_size(&cause->state);
    if (request->msgh_size != size)
        return DARWIN_MIG_BAD_ARGUMENTS;
    void *catcher = find_catcher(behavior);
    if (!catcher)
        stop_program("exc_server: the program has no catch_exception_raise function for it");

    darwin_mach_port_t port = request->msgh_local_port;
    if (behavior == DARWIN_EXCEPTION_DEFAULT)
        return ((catch_default *)catcher)(port, who->thread.name, who->task.name, cause->type,
                                          cause->codes, cause->code_count);
    struct exception_state *old = &cause->state, *new = &reply->state;
    new->flavor = old->flavor;
    new->count = MAX_STATE_WORDS;
    if (behavior == DARWIN_EXCEPTION_STATE)
        return ((catch_state *)catcher)(port, cause->type, cause->codes, cause->code_count,
                                        &new->flavor, old->words, old->count, new->words,
                                        &new->count);
    return ((catch_state_identity *)catcher)(port, who->thread.name, who->task.name, cause->type,
                                             cause->codes, cause->code_count, &new->flavor,
                                             old->words, old->count, new->words, &new->count);
}

int darwin_exc_server(message_header *request, struct reply *reply) {
    darwin_mig_reply_setup(request, &reply->plain);
    unsigned behavior = request->msgh_id - FIRST_NARROW_EXCEPTION_ID + DARWIN_EXCEPTION_DEFAULT;
    if (behavior < DARWIN_EXCEPTION_DEFAULT || behavior > DARWIN_EXCEPTION_STATE_IDENTITY)
        return false;
    reply->plain.RetCode = serve(request, behavior, reply);
    if (!reply->plain.RetCode && behavior != DARWIN_EXCEPTION_DEFAULT)
        reply->plain.Head.msgh_size += exception_state_size(&reply->state);
    return true;
}
