// flags: -lc++
#include "check.h"

#include <atomic>
#include <barrier>
#include <condition_variable>
#include <future>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <string>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

enum { THREADS = 4 };

static std::atomic<int> destroyed, initialized;

struct Tally {
    int count = 0;
    ~Tally() { destroyed += count; }
};

static thread_local Tally tally;

static int shared_value() {
    static int value = ++initialized;
    return value;
}

static void check_cooperation() {
    std::barrier barrier(THREADS);
    std::shared_mutex mutex;
    int total = 0;
    std::vector<std::jthread> threads;
    for (int i = 0; i < THREADS; i++) {
        threads.emplace_back([&] {
            for (int round = 0; round < 20; round++) {
                barrier.arrive_and_wait();
                std::unique_lock lock(mutex);
                total += shared_value();
                tally.count++;
            }
        });
    }
    threads.clear();
    CHECK(total == 20 * THREADS && destroyed == total && tally.count == 0);
}

static void check_waiting() {
    std::mutex mutex;
    std::condition_variable condition;
    std::unique_lock lock(mutex);
    CHECK(!condition.wait_for(lock, 1ms, [] { return false; }));
    CHECK(!std::binary_semaphore(0).try_acquire_for(1ms));

    std::atomic<int> flag = 0;
    auto answer = std::async(std::launch::async, [&] {
        flag.wait(0);
        return std::stoi("no number");
    });
    CHECK(answer.wait_for(1ms) == std::future_status::timeout);
    flag = 1;
    flag.notify_all();
    try {
        answer.get();
        CHECK(!"it should have thrown");
    } catch (const std::invalid_argument &) {
        CHECK(!answer.valid());
    }
}

static void check_once_after_failure() {
    std::once_flag flag;
    int calls = 0;
    for (int i = 0; i < 3; i++) {
        try {
            std::call_once(flag, [&] { calls++ ? void() : throw 1; });
        } catch (int) {
            CHECK_EQUAL(i, 0);
        }
    }
    CHECK_EQUAL(calls, 2);
}

int main() {
    check_cooperation();
    check_waiting();
    check_once_after_failure();
}
