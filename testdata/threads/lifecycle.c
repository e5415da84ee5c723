// Starting, ending and joining threads; their attributes and properties.
#include <concurrency.h>
#include <limits.h>
#include <mach/mach.h>
#include <pthread/qos.h>
#include <stdatomic.h>
#include <sys/mman.h>

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;

static void *identity(void *argument) { return argument; }

static void *pass_gate(void *argument) {
    pthread_mutex_lock(&gate);
    pthread_mutex_unlock(&gate);
    return argument;
}

static char order[8];
static void note(void *letter) { strcat(order, letter); }

static void *exit_through_handlers(void *key) {
    pthread_setspecific(*(pthread_key_t *)key, "k");
    pthread_cleanup_push(note, "a");
    pthread_cleanup_push(note, "b");
    pthread_cleanup_push(note, "x");
    pthread_cleanup_pop(0);
    pthread_exit((void *)7);
    pthread_cleanup_pop(0);
    pthread_cleanup_pop(0);
    return nullptr;
}

static void test_join() {
    pthread_t thread = start(identity, (void *)5);
    CHECK_EQUAL(finish(thread), 5);
    CHECK_EQUAL(pthread_join(thread, nullptr), ESRCH);
    CHECK_EQUAL(pthread_kill(thread, 0), ESRCH);
    CHECK_EQUAL(pthread_join(pthread_self(), nullptr), EDEADLK);

    pthread_mutex_lock(&gate);
    thread = start(pass_gate, nullptr);
    CHECK_EQUAL(pthread_kill(thread, 0), 0);
    CHECK_EQUAL(pthread_detach(thread), 0);
    CHECK_EQUAL(pthread_detach(thread), EINVAL);
    CHECK_EQUAL(pthread_join(thread, nullptr), EINVAL);
    pthread_mutex_unlock(&gate);

    pthread_key_t key;
    pthread_key_create(&key, note);
    CHECK_EQUAL(finish(start(exit_through_handlers, &key)), 7);
    CHECK_STRING(order, "bak");
}

static void *measure_stack(void *unused) {
    char *top = pthread_get_stackaddr_np(pthread_self());
    size_t size = pthread_get_stacksize_np(pthread_self());
    CHECK((char *)&unused < top && (char *)&unused > top - size);
    CHECK_EQUAL((uintptr_t)top % getpagesize(), 0);
    if (!pthread_main_np())
        top[-size] = 1;
    return (void *)size;
}

static size_t stack_size_with(const pthread_attr_t *attributes) {
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, attributes, measure_stack, nullptr), 0);
    return (size_t)finish(thread);
}

static void test_attributes() {
    pthread_attr_t attributes;
    size_t size;
    int value;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_getstacksize(&attributes, &size) == 0 && size == 512 << 10);
    CHECK(pthread_attr_getguardsize(&attributes, &size) == 0 && size == (size_t)getpagesize());
    CHECK(pthread_attr_getdetachstate(&attributes, &value) == 0 &&
          value == PTHREAD_CREATE_JOINABLE);
    CHECK_EQUAL(pthread_attr_setdetachstate(&attributes, 0), EINVAL);
    CHECK_EQUAL(pthread_attr_setscope(&attributes, PTHREAD_SCOPE_PROCESS), ENOTSUP);
    CHECK_EQUAL(pthread_attr_setstacksize(&attributes, 4096), EINVAL);
    CHECK_EQUAL(pthread_attr_setstacksize(&attributes, 100001), EINVAL);

    measure_stack(nullptr);
    CHECK(stack_size_with(nullptr) >= 512 << 10);
    CHECK_EQUAL(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN), 0);
    CHECK(stack_size_with(&attributes) >= PTHREAD_STACK_MIN);
    CHECK_EQUAL(pthread_attr_setstacksize(&attributes, 64 << 20), 0);
    CHECK(stack_size_with(&attributes) >= 64 << 20);

    void *own = mmap(nullptr, 1 << 16, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0), *got;
    CHECK_EQUAL(pthread_attr_setstack(&attributes, own, 1 << 16), 0);
    CHECK(pthread_attr_getstackaddr(&attributes, &got) == 0 && got == (char *)own + (1 << 16));
    CHECK_EQUAL(stack_size_with(&attributes), 1 << 16);
    CHECK_EQUAL(*(char *)own, 1);

    CHECK_EQUAL(pthread_attr_destroy(&attributes), 0);
    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, &attributes, identity, nullptr), EINVAL);
}

static void *check_properties(void *unused) {
    char name[65];
    CHECK(!pthread_main_np() && pthread_is_threaded_np());
    memset(name, 'n', 64);
    name[64] = 0;
    CHECK_EQUAL(pthread_setname_np(name), ENAMETOOLONG);
    CHECK_EQUAL(pthread_setname_np("a name of more than sixteen bytes"), 0);
    CHECK_EQUAL(pthread_getname_np(pthread_self(), name, sizeof name), 0);
    CHECK_STRING(name, "a name of more than sixteen bytes");
    CHECK_EQUAL(pthread_mach_thread_np(pthread_self()), mach_thread_self());
    CHECK(pthread_from_mach_thread_np(mach_thread_self()) == pthread_self());

    qos_class_t class;
    int relative, policy;
    CHECK_EQUAL(qos_class_self(), QOS_CLASS_DEFAULT);
    CHECK_EQUAL(pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 1), EINVAL);
    CHECK_EQUAL(pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, -3), 0);
    CHECK_EQUAL(pthread_get_qos_class_np(pthread_self(), &class, &relative), 0);
    CHECK(class == QOS_CLASS_UTILITY && relative == -3);
    struct sched_param parameters = {sched_get_priority_max(SCHED_RR)};
    CHECK_EQUAL(pthread_setschedparam(pthread_self(), SCHED_RR, &parameters), 0);
    CHECK_EQUAL(pthread_getschedparam(pthread_self(), &policy, &parameters), 0);
    CHECK(policy == SCHED_RR && parameters.sched_priority == 47);
    CHECK_EQUAL(pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0), EPERM);

    uint64_t id;
    pthread_threadid_np(nullptr, &id);
    return (void *)id;
}

static void test_properties() {
    uint64_t own, other;
    pthread_t thread = start(check_properties, nullptr);
    pthread_threadid_np(nullptr, &own);
    CHECK_EQUAL(pthread_threadid_np(thread, &other), 0);
    CHECK(pthread_main_np() && own != other);
    CHECK_EQUAL(finish(thread), other);
}

static atomic_int detached_count;
static void *count_detached(void *unused) { return detached_count++, nullptr; }

// A handle is the address of the thread's memory.
static void test_memory_is_reused() {
    pthread_t seen[64];
    int distinct = 0;
    for (int i = 0; i < 200; i++) {
        int before = detached_count, at = 0;
        pthread_t thread = start(count_detached, nullptr);
        i % 2 ? (void)finish(thread) : (void)pthread_detach(thread);
        while (detached_count == before)
            sched_yield();
        while (at < distinct && seen[at] != thread)
            at++;
        CHECK(at < 64);
        seen[at] = thread;
        distinct += at == distinct;
    }
}

static void exit_with_9() { _exit(9); }

static void *outlive_main(void *main_thread) {
    CHECK_EQUAL(finish(main_thread), 3);
    atexit(exit_with_9);
    return nullptr;
}

static void end_main_first() {
    CHECK(pthread_main_np());
    CHECK_EQUAL(pthread_mach_thread_np(pthread_self()), mach_thread_self());
    start(outlive_main, pthread_self());
    pthread_exit((void *)3);
}

static void *fork_from_thread(void *unused) { return (void *)(long)outcome_of(end_main_first); }

int main() {
    CHECK_EQUAL(outcome_of(end_main_first), 9);
    test_join();
    test_attributes();
    test_properties();
    test_memory_is_reused();
    CHECK_EQUAL(finish(start(fork_from_thread, nullptr)), 9);
}
