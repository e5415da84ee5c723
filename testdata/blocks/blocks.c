#include "check.h"

#include <Block.h>

typedef int (^counter)();

const char *_Block_signature(void *block);

struct callbacks {
    size_t size;
    void (*retain)(const void *), (*release)(const void *), (*destruct)(const void *);
};
void _Block_use_RR2(const struct callbacks *callbacks);

static counter make_counters(int start, counter *reader) {
    __block int count = start;
    counter step = ^{
        return ++count;
    };
    *reader = Block_copy(^{
        return count;
    });
    count += 10; // reaches the copy on the heap
    return Block_copy(^{
        return step();
    });
}

static void shared_variable() {
    counter read, next = make_counters(5, &read);
    CHECK_EQUAL(next(), 16);
    CHECK(next() == 17 && read() == 17);
    CHECK(Block_copy(next) == next);
    Block_release(next);
    CHECK_EQUAL(next(), 18);
    Block_release(next);
    CHECK_EQUAL(read(), 18);
    CHECK_STRING(_Block_signature(read), "i8@?0");
    Block_release(read);

    counter global = ^{
        return 1;
    };
    CHECK(Block_copy(global) == global && *(void **)global == _NSConcreteGlobalBlock);
    Block_release(global);
}

typedef struct object {
    int references;
} *__attribute__((NSObject)) object_reference;

static int destroyed;
static void retain(const void *object) { ((struct object *)object)->references++; }
static void release(const void *object) { ((struct object *)object)->references--; }
static void destruct(const void *block) { destroyed++; }

static void captured_object() {
    _Block_use_RR2(&(struct callbacks){sizeof(struct callbacks), retain, release, destruct});
    object_reference object = &(struct object){1};
    counter references = Block_copy(^{
        return object->references;
    });
    CHECK_EQUAL(references(), 2);
    Block_release(references);
    CHECK(object->references == 1 && destroyed == 1);
}

int main() {
    shared_variable();
    captured_object();
}
