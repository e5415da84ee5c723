#include "loader/walk.h"

struct frame {
    struct image *image;
    uint32_t next_link;
};

bool walk_images(struct walker *walker, struct image *root) {
    enum step step = walker->enter(walker, (struct link){root, 0}, nullptr);
    if (step != STEP_INTO)
        return step == STEP_OVER;
    LIST(struct frame) callers = {};
    struct frame top = {root, 0};
    while (step != STEP_STOP) {
        if (top.next_link < top.image->link_count) {
            struct link link = top.image->links[top.next_link++];
            step = link.image ? walker->enter(walker, link, top.image) : STEP_OVER;
            if (step == STEP_INTO) {
                step = LIST_PUSH(&callers, top) ? STEP_INTO : STEP_STOP;
                top = (struct frame){link.image, 0};
            }
            continue;
        }
        if (walker->leave)
            walker->leave(walker, top.image);
        if (!callers.count)
            break;
        top = callers.items[--callers.count];
    }
    loader_free(callers.items);
    return step != STEP_STOP;
}

static bool reach(image_list *pending, struct image *image, uint64_t mark,
                  bool (*settled)(const struct image *)) {
    if (!image || image->mark == mark || settled(image))
        return true;
    image->mark = mark;
    return LIST_PUSH(pending, image);
}

bool mark_needed(struct image *root, uint64_t mark, unsigned skipped,
                 bool (*settled)(const struct image *)) {
    static image_list pending;
    pending.count = 0;
    bool marked = reach(&pending, root, mark, settled);
    while (marked && pending.count) {
        const struct image *image = pending.items[--pending.count];
        for (uint32_t i = 0; marked && i < image->link_count; i++)
            marked = image->links[i].kind & skipped ||
                     reach(&pending, image->links[i].image, mark, settled);
        for (size_t i = 0; marked && i < image->references.count; i++)
            marked = reach(&pending, image->references.items[i], mark, settled);
    }
    return marked;
}

struct initializer_walk {
    struct walker walker;
    void (*initialize)(struct image *);
    image_list upward;
};

static enum step enter_uninitialized(struct walker *self, struct link link, struct image *) {
    struct initializer_walk *walk = (struct initializer_walk *)self;
    if (link.image->initialized || !link.image->listed)
        return STEP_OVER;
    if (link.kind & LINK_UPWARD)
        return LIST_PUSH(&walk->upward, link.image) ? STEP_OVER : STEP_STOP;
    link.image->initialized = true;
    return STEP_INTO;
}

static void leave_initializing(struct walker *self, struct image *image) {
    ((struct initializer_walk *)self)->initialize(image);
}

// An upward link's target depends on its source, so it waits until the root is done.
bool in_initializer_order(struct image *root, void (*initialize)(struct image *)) {
    struct initializer_walk walk = {{enter_uninitialized, leave_initializing}, initialize};
    bool finished = walk_images(&walk.walker, root);
    for (size_t i = 0; finished && i < walk.upward.count; i++)
        finished = walk_images(&walk.walker, walk.upward.items[i]);
    loader_free(walk.upward.items);
    return finished;
}
