// Priorities and quality of service. They are checked and remembered, but the host's scheduler
// never hears of them: it would not let a thread raise a priority that it had once lowered.
#include "system/threads/thread.h"

#include <sched.h>
#include <stdlib.h>

static int concurrency;

bool is_scheduling_policy(int policy) {
    return policy == DARWIN_SCHED_OTHER || policy == DARWIN_SCHED_RR || policy == DARWIN_SCHED_FIFO;
}

static bool is_qos(unsigned qos_class, int relative_priority) {
    switch (qos_class) {
    case DARWIN_QOS_CLASS_BACKGROUND:
    case DARWIN_QOS_CLASS_UTILITY:
    case DARWIN_QOS_CLASS_DEFAULT:
    case DARWIN_QOS_CLASS_USER_INITIATED:
    case DARWIN_QOS_CLASS_USER_INTERACTIVE:
        return relative_priority <= 0 && relative_priority >= DARWIN_QOS_MIN_RELATIVE_PRIORITY;
    default:
        return false;
    }
}

static int set_qos(struct scheduling *scheduling, unsigned qos_class, int relative_priority) {
    if (!is_qos(qos_class, relative_priority))
        return DARWIN_EINVAL;
    scheduling->qos_class = qos_class;
    scheduling->relative_priority = relative_priority;
    return 0;
}

static void get_qos(const struct scheduling *from, unsigned *qos_class, int *relative_priority) {
    if (qos_class)
        *qos_class = from->qos_class;
    if (relative_priority)
        *relative_priority = from->relative_priority;
}

// A thread with a priority of its own has left the classes for good.
static void set_priority(struct scheduling *scheduling, int policy, int priority) {
    *scheduling = (struct scheduling){policy, priority, DARWIN_QOS_CLASS_UNSPECIFIED};
}

static bool read_scheduling(const struct thread *thread, struct scheduling *scheduling) {
    registry_lock();
    bool is_known = registry_has(thread);
    if (is_known)
        *scheduling = thread->scheduling;
    registry_unlock();
    return is_known;
}

int darwin_sched_get_priority_min([[maybe_unused]] int policy) { return LOWEST_PRIORITY; }
int darwin_sched_get_priority_max([[maybe_unused]] int policy) { return HIGHEST_PRIORITY; }

int darwin_pthread_getschedparam(const struct thread *thread, int *policy,
                                 struct darwin_sched_param *parameters) {
    struct scheduling scheduling;
    if (!read_scheduling(thread, &scheduling))
        return DARWIN_ESRCH;
    if (policy)
        *policy = scheduling.policy;
    if (parameters)
        *parameters = (struct darwin_sched_param){scheduling.priority};
    return 0;
}

int darwin_pthread_setschedparam(struct thread *thread, int policy,
                                 const struct darwin_sched_param *parameters) {
    if (!is_scheduling_policy(policy) || !parameters)
        return DARWIN_EINVAL;
    int priority = parameters->sched_priority_;
    registry_lock();
    bool is_known = registry_has(thread);
    if (is_known)
        set_priority(&thread->scheduling, policy, priority);
    registry_unlock();
    return is_known ? 0 : DARWIN_ESRCH;
}

int darwin_pthread_attr_getschedparam(const struct thread_attributes *attributes,
                                      struct darwin_sched_param *parameters) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    *parameters = (struct darwin_sched_param){attributes->scheduling.priority};
    return 0;
}

int darwin_pthread_attr_setschedparam(struct thread_attributes *attributes,
                                      const struct darwin_sched_param *parameters) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    set_priority(&attributes->scheduling, attributes->scheduling.policy,
                 parameters->sched_priority_);
    return 0;
}

int darwin_pthread_attr_set_qos_class_np(struct thread_attributes *attributes, unsigned qos_class,
                                         int relative_priority) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE ||
        attributes->scheduling.qos_class == DARWIN_QOS_CLASS_UNSPECIFIED)
        return DARWIN_EINVAL;
    return set_qos(&attributes->scheduling, qos_class, relative_priority);
}

int darwin_pthread_attr_get_qos_class_np(const struct thread_attributes *attributes,
                                         unsigned *qos_class, int *relative_priority) {
    if (attributes->signature != ATTRIBUTES_SIGNATURE)
        return DARWIN_EINVAL;
    get_qos(&attributes->scheduling, qos_class, relative_priority);
    return 0;
}

int darwin_pthread_set_qos_class_self_np(unsigned qos_class, int relative_priority) {
    struct scheduling *own = &current_thread->scheduling;
    registry_lock();
    int error = own->qos_class == DARWIN_QOS_CLASS_UNSPECIFIED
                    ? DARWIN_EPERM
                    : set_qos(own, qos_class, relative_priority);
    registry_unlock();
    return error;
}

int darwin_pthread_get_qos_class_np(const struct thread *thread, unsigned *qos_class,
                                    int *relative_priority) {
    struct scheduling scheduling;
    if (!read_scheduling(thread, &scheduling))
        return DARWIN_ESRCH;
    get_qos(&scheduling, qos_class, relative_priority);
    return 0;
}

unsigned darwin_qos_class_self() { return current_thread->scheduling.qos_class; }
unsigned darwin_qos_class_main() { return MAIN_QOS_CLASS; }

// An override never shows in the thread's own class, so its handle need hold nothing.
void *darwin_pthread_override_qos_class_start_np(const struct thread *thread, unsigned qos_class,
                                                 int relative_priority) {
    struct scheduling unused;
    bool is_valid = is_qos(qos_class, relative_priority) && read_scheduling(thread, &unused);
    return is_valid ? malloc(1) : nullptr;
}

int darwin_pthread_override_qos_class_end_np(void *override) {
    int error = override ? 0 : DARWIN_EINVAL;
    free(override);
    return error;
}

int darwin_pthread_getconcurrency() { return concurrency; }

int darwin_pthread_setconcurrency(int level) {
    if (level < 0)
        return DARWIN_EINVAL;
    concurrency = level;
    return 0;
}
