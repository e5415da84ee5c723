// EVFILT_USER: an event that the program triggers itself.
#include "system/kqueue/queue.h"

static uint32_t combine(uint32_t stored, uint32_t request) {
    uint32_t given = request & DARWIN_NOTE_FFLAGSMASK;
    switch (request & DARWIN_NOTE_FFCTRLMASK) {
    case DARWIN_NOTE_FFAND:
        return stored & given;
    case DARWIN_NOTE_FFOR:
        return stored | given;
    case DARWIN_NOTE_FFCOPY:
        return given;
    default:
        return stored;
    }
}

static int touch(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    knote->registered.fflags = combine(knote->registered.fflags, change->fflags);
    knote->registered.data = change->data;
    if (change->fflags & DARWIN_NOTE_TRIGGER)
        knote_set_active(queue, knote, true);
    return 0;
}

static int attach(struct kqueue *queue, struct knote *knote, const kevent_record *change) {
    knote->registered.fflags &= DARWIN_NOTE_FFLAGSMASK;
    return touch(queue, knote, change);
}

static bool collect(struct kqueue *, struct knote *knote, [[maybe_unused]] uint32_t host_events,
                    kevent_record *event) {
    *event = knote->registered;
    return true;
}

const struct filter user_filter = {attach, touch, nullptr, collect};
