// Built several times over. Each copy knows its NUMBER, and with THREAD_LOCAL is never unloaded.
#include <stdexcept>
#include <string>

static const std::string label = "plugin " + std::to_string(NUMBER);

extern "C" int number() { return label.back() - '0'; }

extern "C" void fail_after(int frames) {
    std::string needs_unwinding = label + " failed";
    if (frames)
        fail_after(frames - 1);
    throw std::runtime_error(needs_unwinding);
}

#ifdef THREAD_LOCAL
extern "C" int count_call() {
    static thread_local int calls = 100 * NUMBER;
    static thread_local std::string destroyed_with_the_thread(100, 'x');
    return ++calls + (destroyed_with_the_thread.size() != 100);
}
#endif
