#include "check.h"

#include <search.h>

enum { COUNT = 500 };

static struct item {
    int key, place;
} items[COUNT];

static void shuffle() {
    for (int i = 0; i < COUNT; i++)
        items[i] = (struct item){rand() % 50, i};
}

static int compare(const void *left, const void *right) {
    return ((const struct item *)left)->key - ((const struct item *)right)->key;
}

static int compare_signed(void *sign, const void *left, const void *right) {
    return *(int *)sign * compare(left, right);
}

static void check_order(int sign, int is_stable) {
    for (int i = 1; i < COUNT; i++) {
        int order = sign * compare(&items[i - 1], &items[i]);
        CHECK(order < 0 || (order == 0 && (!is_stable || items[i - 1].place < items[i].place)));
    }
    shuffle();
}

static void arrays() {
    int sign = -1;
    int (^block)(const void *, const void *) = ^(const void *left, const void *right) {
        return sign * compare(left, right);
    };
    shuffle();
    qsort_r(items, COUNT, sizeof *items, &sign, compare_signed);
    check_order(-1, 0);
    CHECK_EQUAL(heapsort(items, COUNT, sizeof *items, compare), 0);
    check_order(1, 0);
    CHECK_EQUAL(mergesort(items, COUNT, sizeof *items, compare), 0);
    check_order(1, 1);
    CHECK_EQUAL(mergesort_b(items, COUNT, sizeof *items, block), 0);
    check_order(-1, 1);
    CHECK_FAILS(mergesort(items, COUNT, 1, compare), EINVAL);

    qsort_b(items, COUNT, sizeof *items, block);
    for (int key = 0; key <= 50; key++) {
        struct item *found = bsearch_b(&key, items, COUNT, sizeof *items, block);
        CHECK(key < 50 ? found && found->key == key : !found);
    }
}

static void strings() {
    const char *words[] = {"b,a", "ab,", "a,z", "a!,"};
    CHECK_EQUAL(radixsort((const unsigned char **)words, 4, nullptr, ','), 0);
    CHECK_STRING(words[0], "a,z");
    CHECK_STRING(words[1], "a!,");
    CHECK_STRING(words[3], "b,a");
}

static void table_outgrows_its_estimate() {
    CHECK(hcreate(2));
    for (long i = 0; i < 100; i++)
        CHECK(hsearch((ENTRY){strdup(l64a(i + 1)), (void *)i}, ENTER));
    CHECK_EQUAL(hsearch((ENTRY){l64a(71)}, FIND)->data, 70);
    CHECK(!hsearch((ENTRY){"absent"}, FIND));
    hdestroy();
}

int main() {
    arrays();
    strings();
    table_outgrows_its_estimate();
}
