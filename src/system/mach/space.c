#include "system/mach/space.h"

#include <string.h>

// Lower indexes are the permanent names'. A slot's generation goes into the name's low byte, so
// that a stale name seldom reaches the slot's next object.
enum { FIRST_INDEX = 16, GENERATION_SHIFT = 3, GENERATIONS = 31 };

struct slot {
    struct object *object;
    unsigned next_free, generation;
};

static struct space {
    unsigned epoch, capacity, used;
    unsigned first_free; // 1 more than its position; 0 for none
    struct slot *slots;
    struct membership *memberships;
    struct mach_watch *watches;
} space;

static void forget_parents_names() {
    if (space.epoch != kernel_epoch())
        space = (struct space){.epoch = kernel_epoch()};
}

static bool grow() {
    unsigned capacity = space.capacity ? 2 * space.capacity : 256;
    if (capacity >> (32 - MACH_NAME_SHIFT))
        return false;
    struct slot *slots = kernel_allocate(capacity * sizeof *slots);
    if (!slots)
        return false;
    if (space.slots)
        memcpy(slots, space.slots, space.used * sizeof *slots);
    kernel_free(space.slots, space.capacity * sizeof *slots);
    space.slots = slots;
    space.capacity = capacity;
    return true;
}

static struct slot *take_slot() {
    forget_parents_names();
    if (!space.first_free)
        return space.used < space.capacity || grow() ? &space.slots[space.used++] : nullptr;
    struct slot *slot = &space.slots[space.first_free - 1];
    space.first_free = slot->next_free;
    return slot;
}

static unsigned position_of(darwin_mach_port_t name) {
    return (name >> MACH_NAME_SHIFT) - FIRST_INDEX;
}

struct object *object_create(enum object_kind kind) {
    struct object *object = kernel_allocate(sizeof *object);
    struct slot *slot = object ? take_slot() : nullptr;
    if (!slot) {
        kernel_free(object, sizeof *object);
        return nullptr;
    }
    object->kind = kind;
    object->name = (slot - space.slots + FIRST_INDEX) << MACH_NAME_SHIFT |
                   slot->generation << GENERATION_SHIFT | MACH_NAME_BITS;
    return slot->object = object;
}

void object_free(struct object *object) {
    unsigned position = position_of(object->name);
    struct slot *slot = &space.slots[position];
    *slot = (struct slot){nullptr, space.first_free, (slot->generation + 1) % GENERATIONS};
    space.first_free = position + 1;
    kernel_free(object, sizeof *object);
}

struct object *object_at(darwin_mach_port_t name) {
    forget_parents_names();
    unsigned position = position_of(name);
    struct object *object = position < space.used ? space.slots[position].object : nullptr;
    return object && object->name == name ? object : nullptr;
}

struct object *object_named(darwin_mach_port_t name) {
    struct object *object = object_at(name);
    return object && (object->references || object->has_receive_right) ? object : nullptr;
}

struct object *object_after(const struct object *previous) {
    forget_parents_names();
    for (unsigned i = previous ? position_of(previous->name) + 1 : 0; i < space.used; i++)
        if (space.slots[i].object)
            return space.slots[i].object;
    return nullptr;
}

struct membership **space_memberships() {
    forget_parents_names();
    return &space.memberships;
}

struct mach_watch **space_watches() {
    forget_parents_names();
    return &space.watches;
}

bool is_permanent_name(darwin_mach_port_t name) {
    return name == MACH_TASK_NAME || name == MACH_HOST_NAME || name == MACH_SYSTEM_CLOCK_NAME ||
           name == MACH_CALENDAR_CLOCK_NAME || mach_thread_of_name(name);
}
