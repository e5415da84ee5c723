#include "system/dispatch/clock.h"
#include "system/dispatch/queue.h"

// A group that is not empty holds a reference to itself.
struct group {
    struct object object;
    pthread_mutex_t lock;
    pthread_cond_t emptied;
    long members, times_emptied;
    struct work_list notifications;
};

struct group *darwin_dispatch_group_create() {
    static const struct object_type type = {};
    return new_object(&type, sizeof(struct group), nullptr);
}

void darwin_dispatch_group_enter(struct group *group) {
    pthread_mutex_lock(&group->lock);
    if (group->members++ == 0)
        darwin_dispatch_retain(group);
    pthread_mutex_unlock(&group->lock);
}

void darwin_dispatch_group_leave(struct group *group) {
    pthread_mutex_lock(&group->lock);
    long remaining = --group->members;
    if (remaining < 0)
        dispatch_misused("Unbalanced call to dispatch_group_leave()");
    if (remaining == 0) {
        group->times_emptied++;
        pthread_cond_broadcast(&group->emptied);
        while (group->notifications.first)
            submit_work(take_work(&group->notifications));
    }
    pthread_mutex_unlock(&group->lock);
    if (remaining == 0)
        darwin_dispatch_release(group);
}

long darwin_dispatch_group_wait(struct group *group, uint64_t timeout) {
    uint64_t deadline = deadline_of(timeout);
    pthread_mutex_lock(&group->lock);
    long awaited = group->times_emptied + (group->members > 0);
    while (group->times_emptied < awaited && wait_until(&group->emptied, &group->lock, deadline))
        continue;
    long result = group->times_emptied < awaited ? TIMED_OUT : 0;
    pthread_mutex_unlock(&group->lock);
    return result;
}

static void submit_in_group(struct group *group, struct work *work) {
    darwin_dispatch_group_enter(group);
    work->group = group;
    submit_work(work);
}

void darwin_dispatch_group_async(struct group *group, struct queue *queue, const void *block) {
    submit_in_group(group, new_block_work(queue, block));
}

void darwin_dispatch_group_async_f(struct group *group, struct queue *queue, void *context,
                                   dispatch_function *function) {
    submit_in_group(group, new_work(queue, context, function));
}

static void submit_when_empty(struct group *group, struct work *work) {
    pthread_mutex_lock(&group->lock);
    bool is_empty = group->members == 0;
    if (!is_empty)
        append_work(&group->notifications, work);
    pthread_mutex_unlock(&group->lock);
    if (is_empty)
        submit_work(work);
}

void darwin_dispatch_group_notify(struct group *group, struct queue *queue, const void *block) {
    submit_when_empty(group, new_block_work(queue, block));
}

void darwin_dispatch_group_notify_f(struct group *group, struct queue *queue, void *context,
                                    dispatch_function *function) {
    submit_when_empty(group, new_work(queue, context, function));
}
