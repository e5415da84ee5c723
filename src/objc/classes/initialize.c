// +initialize: an ordinary message, sent once before any other, superclass first. The sending
// thread may use the class meanwhile; others wait, because nothing is cached until it is done.
#include "objc/classes/class.h"
#include "objc/messages/send.h"
#include "objc/support/diagnostics.h"
#include "objc/support/locks.h"

#define TRACE_THREAD(format, ...) \
    TRACE(PRINT_INITIALIZE_METHODS, "INITIALIZE: thread %p: " format, (void *)pthread_self(), \
          __VA_ARGS__)

static void mark_initialized(Class cls) {
    TRACE_THREAD("%s is fully +initialized", state_of(cls)->name);
    class_choose_shortcuts(cls);
    class_choose_shortcuts(cls->isa);
    state_of(cls->isa)->flags |= CLASS_IS_INITIALIZED;
    state_of(cls)->flags |= CLASS_IS_INITIALIZED;
    FOR_EACH_SUBCLASS (subclass, cls)
        if (class_has(subclass, CLASS_AWAITS_SUPERCLASS) &&
            !class_has(subclass, CLASS_IS_INITIALIZED))
            mark_initialized(subclass);
}

// Other threads must not reach an unfinished superclass through a subclass that is finished.
static void finish(Class *finished) {
    HOLD(RUNTIME_LOCK);
    Class cls = *finished;
    if (cls->superclass && !class_has(cls->superclass, CLASS_IS_INITIALIZED)) {
        TRACE_THREAD("class %s will be marked as fully +initialized after superclass +[%s "
                     "initialize] completes",
                     state_of(cls)->name, state_of(cls->superclass)->name);
        state_of(cls)->flags |= CLASS_AWAITS_SUPERCLASS;
        return;
    }
    mark_initialized(cls);
    runtime_lock_notify();
}

// The threads that are gone may have held locks that the method needs.
static void initialize_after_fork(Class cls) {
    const char *name = state_of(cls)->name;
    const struct objc_method *method = class_find_method(cls->isa, SELECTOR(initialize));
    if (method && !method->is_stock) {
        objc_inform("+[%s initialize] may have been in progress in another thread when fork() was "
                    "called.",
                    name);
        objc_fatal("+[%s initialize] may have been in progress in another thread when fork() was "
                   "called. We cannot safely call it or ignore it in the fork() child process. "
                   "Crashing instead. Set a breakpoint on objc_initializeAfterForkError to debug.",
                   name);
    }
    TRACE_THREAD("skipping trivial +[%s initialize] in fork() child process", name);
    state_of(cls)->initializing_thread = pthread_self();
    finish(&cls);
}

// Waits for any other thread, and says whether this one is to send the message.
static bool claim(Class cls) {
    HOLD(RUNTIME_LOCK);
    struct class_state *state = state_of(cls);
    while (!(state->flags & CLASS_IS_INITIALIZED) && state->initializing_thread != pthread_self()) {
        if (objc_forked_with_threads && !objc_options[DISABLE_INITIALIZE_FORK_SAFETY]) {
            initialize_after_fork(cls);
        } else if (state->initializing_thread) {
            TRACE_THREAD("blocking until +[%s initialize] completes", state->name);
            runtime_lock_wait();
        } else {
            state->initializing_thread = pthread_self();
            return true;
        }
    }
    return false;
}

void class_initialize(Class cls) {
    if (realized(cls)->flags & CLASS_IS_INITIALIZED)
        return;
    cls = class_described_by(cls);
    if (cls->superclass)
        class_initialize(cls->superclass);
    if (!claim(cls))
        return;
    // One that throws counts as finished.
    Class running [[gnu::cleanup(finish)]] = cls;
    TRACE_THREAD("calling +[%s initialize]", state_of(cls)->name);
    objc_send(running, SELECTOR(initialize));
    TRACE_THREAD("finished +[%s initialize]", state_of(cls)->name);
}
