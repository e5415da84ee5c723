// What the program wants done with each signal, and what the host is told so that it happens.
#include "system/signals/internal.h"
#include "system/threads/futex.h"

signals_system_call_hook *system_call_hook;
signals_page_supplier *supply_page;

static futex_word lock;       // for changes
static darwin_sigset_t known; // the rest are as the process inherited them
static darwin_sigset_t observed;
static volatile struct darwin___sigaction actions[DARWIN_NSIG];
static void (*volatile observers[DARWIN_NSIG])(int);

static void begin_change() {
    signals_hold();
    futex_lock(&lock, FUTEX_IN_PROCESS);
}

static void end_change() {
    futex_unlock(&lock, FUTEX_IN_PROCESS);
    signals_release();
}

struct darwin___sigaction action_of(int number) { return actions[number]; }

void notify_observer(int number) {
    void (*observer)(int) = observers[number];
    if (observer)
        observer(number);
}

bool is_hooked(int number) {
    return system_call_hook && (number == DARWIN_SIGSYS || number == DARWIN_SIGILL);
}

// Our own work takes the alternate stack: the thread's may have overflowed, or be a goroutine's.
// The host's SIGSEGV also carries the protection faults that are Darwin's SIGBUS.
static bool wants_alternate_stack(int number) {
    struct darwin___sigaction own = action_of(number);
    struct darwin___sigaction twin = action_of(number == DARWIN_SIGSEGV ? DARWIN_SIGBUS : number);
    bool has_handler = is_handler(own.sa_handler_) || is_handler(twin.sa_handler_);
    return !has_handler || is_hooked(number) ||
           (is_handler(own.sa_handler_) && (own.sa_flags & DARWIN_SA_ONSTACK)) ||
           (is_handler(twin.sa_handler_) && (twin.sa_flags & DARWIN_SA_ONSTACK));
}

darwin_sigset_t blocked_by_handler(int number, const struct darwin___sigaction *action) {
    return action->sa_mask | (action->sa_flags & DARWIN_SA_NODEFER ? 0 : SIGNAL_BIT(number));
}

// A hook runs under the thread's own mask, and a SIGSEGV may turn out to be a SIGBUS. For these the
// rest of the handler's mask is added after arrival.
static darwin_sigset_t blocked_on_arrival(int number) {
    struct darwin___sigaction action = action_of(number);
    if (is_hooked(number))
        return 0;
    darwin_sigset_t blocked =
        is_handler(action.sa_handler_) ? blocked_by_handler(number, &action) : EVERY_SIGNAL;
    return number == DARWIN_SIGSEGV ? blocked & blocked_on_arrival(DARWIN_SIGBUS) : blocked;
}

static struct sigaction host_action_for(int number) {
    struct darwin___sigaction action = action_of(number);
    bool is_ignored = action.sa_handler_ == DARWIN_SIG_IGN;
    bool is_caught = is_handler(action.sa_handler_);
    struct sigaction host = {.sa_handler = SIG_DFL};
    if (is_caught || is_among(number, RESERVED_SIGNALS | observed)) {
        host.sa_sigaction = deliver_signal;
        host.sa_flags = SA_SIGINFO | SA_NODEFER;
        host.sa_flags |= wants_alternate_stack(number) ? SA_ONSTACK : 0;
        host.sa_flags |= !is_caught || (action.sa_flags & DARWIN_SA_RESTART) ? SA_RESTART : 0;
        signals_host_mask(blocked_on_arrival(number), &host.sa_mask);
    } else if (is_ignored || is_among(number, SIGNALS_FATAL_ONLY_ON_HOST)) {
        host.sa_handler = SIG_IGN;
    }
    if (number == DARWIN_SIGCHLD) {
        host.sa_flags |= action.sa_flags & DARWIN_SA_NOCLDSTOP ? SA_NOCLDSTOP : 0;
        host.sa_flags |= is_ignored || (action.sa_flags & DARWIN_SA_NOCLDWAIT) ? SA_NOCLDWAIT : 0;
    }
    return host;
}

// The first time that we touch a signal, notes whether the process inherited it as ignored.
static void call_host(int number, const struct sigaction *action) {
    struct sigaction inherited;
    sigaction(signal_to_host(number), action, &inherited);
    if (!is_among(number, known) && inherited.sa_handler == SIG_IGN)
        actions[number].sa_handler_ = DARWIN_SIG_IGN;
    known |= SIGNAL_BIT(number);
}

static void learn(int number) {
    if (!is_among(number, known))
        call_host(number, nullptr);
}

static void tell_host(int number) {
    struct sigaction host = host_action_for(number);
    call_host(number, &host);
}

static void set_action(int number, struct darwin___sigaction action) {
    actions[number] = action;
    if (action.sa_handler_ == DARWIN_SIG_IGN)
        discard_pending_signal(number);
    tell_host(number);
    if (number == DARWIN_SIGBUS)
        tell_host(DARWIN_SIGSEGV);
}

void signals_install_fault_handlers(signals_page_supplier *supplier) {
    static char main_thread_stack[SIGNAL_STACK_SIZE];
    supply_page = supplier;
    set_fallback_stack(main_thread_stack);
    for (int number = 1; number < DARWIN_NSIG; number++)
        if (is_among(number, RESERVED_SIGNALS | SIGNALS_FATAL_ONLY_ON_HOST))
            tell_host(number);
    adopt_inherited_mask();
}

void signals_enter_thread(void *stack) {
    blocked_reserved_signals = RESERVED_SIGNALS;
    set_fallback_stack(stack);
}

void signals_enter_fork_child() {
    lock = FUTEX_UNLOCKED;
    forget_pending_signals();
}

int darwin___sigaction(int number, const struct darwin___sigaction *action,
                       struct darwin_sigaction *old) {
    if (!is_signal(number) || is_among(number, UNCATCHABLE_SIGNALS))
        return darwin_fail(DARWIN_EINVAL);
    struct darwin___sigaction wanted = action ? *action : (struct darwin___sigaction){};
    wanted.sa_mask &= ~UNCATCHABLE_SIGNALS;
    wanted.sa_flags &= DARWIN_SA_USERSPACE_MASK;

    begin_change();
    learn(number);
    struct darwin___sigaction before = action_of(number);
    if (action)
        set_action(number, wanted);
    end_change();
    if (old)
        *old = (struct darwin_sigaction){before.sa_handler_, before.sa_mask, before.sa_flags};
    return 0;
}

int darwin_sigaction(int number, const struct darwin_sigaction *action,
                     struct darwin_sigaction *old) {
    if (!action)
        return darwin___sigaction(number, nullptr, old);
    struct darwin___sigaction full = {action->sa_handler_, nullptr, action->sa_mask,
                                      action->sa_flags};
    return darwin___sigaction(number, &full, old);
}

void reset_handler(int number) {
    darwin_sigaction(number, &(struct darwin_sigaction){DARWIN_SIG_DFL}, nullptr);
}

void signals_observe(int number, void (*observer)(int number)) {
    if (!is_signal(number) || is_among(number, UNCATCHABLE_SIGNALS))
        return;
    begin_change();
    learn(number);
    observers[number] = observer;
    observed = observer ? observed | SIGNAL_BIT(number) : observed & ~SIGNAL_BIT(number);
    tell_host(number);
    end_change();
}

void signals_set_system_call_hook(signals_system_call_hook *hook) {
    begin_change();
    system_call_hook = hook;
    tell_host(DARWIN_SIGSYS);
    tell_host(DARWIN_SIGILL);
    end_change();
}

static void force_host_handler(int number, sighandler_t handler) {
    sigaction(signal_to_host(number), &(struct sigaction){.sa_handler = handler}, nullptr);
}

// The host does the dying, so that the parent sees a death by that signal.
void take_default_action(int number) {
    if (is_among(number, SIGNALS_DISCARDED_BY_DEFAULT))
        return;
    force_host_handler(number, SIG_DFL);
    change_host_mask(SIG_UNBLOCK, signal_set_to_kernel(SIGNAL_BIT(number)));
    raise(signal_to_host(number));
    tell_host(number);
}

// An ignored signal is all that exec passes on; it resets any handler itself.
static void make_inheritable(int number, bool take_default, bool keep_handler) {
    void *handler = take_default ? DARWIN_SIG_DFL : actions[number].sa_handler_;
    bool host_handles = is_handler(handler) || is_among(number, RESERVED_SIGNALS | observed);
    if (handler == DARWIN_SIG_IGN)
        force_host_handler(number, SIG_IGN);
    else if (!host_handles || !keep_handler)
        force_host_handler(number, SIG_DFL);
}

void signals_prepare_spawn(darwin_sigset_t defaults, darwin_sigset_t mask) {
    for (int number = 1; number < DARWIN_NSIG; number++)
        if (is_among(number, (known | defaults) & ~UNCATCHABLE_SIGNALS))
            make_inheritable(number, is_among(number, defaults), false);
    change_host_mask(SIG_SETMASK, signal_set_to_kernel(mask));
}

// The signals for which the host's disposition may not be the program's.
static darwin_sigset_t borrowed_signals() {
    return RESERVED_SIGNALS | SIGNALS_FATAL_ONLY_ON_HOST | observed;
}

darwin_sigset_t signals_prepare_exec() {
    for (int number = 1; number < DARWIN_NSIG; number++)
        if (is_among(number, borrowed_signals()))
            make_inheritable(number, false, true);
    kernel_sigset host =
        change_host_mask(SIG_BLOCK, signal_set_to_kernel(blocked_reserved_signals));
    return signal_set_from_kernel(host) | blocked_reserved_signals;
}

void signals_cancel_exec(darwin_sigset_t mask) {
    for (int number = 1; number < DARWIN_NSIG; number++)
        if (is_among(number, borrowed_signals()))
            tell_host(number);
    change_host_mask(SIG_SETMASK, signal_set_to_kernel(mask & ~RESERVED_SIGNALS));
}
