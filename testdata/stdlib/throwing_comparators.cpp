// flags: -lc++
#include "check.h"

#include <search.h>

static int refuse(const void *, const void *) { throw 7; }

template <typename Call> static int caught_from(Call call) {
    try {
        call();
    } catch (int thrown) {
        return thrown;
    }
    return 0;
}

int main() {
    static long items[4];
    void *tree = nullptr;
    tsearch(items, &tree, refuse);
    CHECK_EQUAL(caught_from([] { qsort(items, 4, sizeof *items, refuse); }), 7);
    CHECK_EQUAL(caught_from([] { heapsort(items, 4, sizeof *items, refuse); }), 7);
    CHECK_EQUAL(caught_from([] { mergesort(items, 4, sizeof *items, refuse); }), 7);
    CHECK_EQUAL(caught_from([] { bsearch(items, items, 4, sizeof *items, refuse); }), 7);
    CHECK_EQUAL(caught_from([&] { tfind(items, &tree, refuse); }), 7);
}
