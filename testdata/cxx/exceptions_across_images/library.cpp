#include "shapes.h"

Shape *make_square() { return new Square; }

void fail_with(int value) { throw Failure<int>(value); }

int catch_from(void (*callback)()) {
    try {
        callback();
    } catch (const Failure<int> &failure) {
        return failure.value;
    }
    return 0;
}
