// Sorting and searching arrays. Darwin passes a comparator's context first, as it does a block.
#include "system/blocks/blocks.h"
#include "system/core/errors.h"

#include <stdlib.h>
#include <string.h>

typedef int plain_comparator(const void *left, const void *right);
typedef int context_comparator(void *context, const void *left, const void *right);

struct ordering {
    context_comparator *compare;
    void *context;
};

static int call_plain(void *comparator, const void *left, const void *right) {
    return ((plain_comparator *)comparator)(left, right);
}

static int compare_for_host(const void *left, const void *right, void *context) {
    const struct ordering *order = context;
    return order->compare(order->context, left, right);
}

void darwin_qsort_r(void *base, size_t count, size_t size, void *context,
                    context_comparator *compare) {
    qsort_r(base, count, size, compare_for_host, &(struct ordering){compare, context});
}

void darwin_qsort_b(void *base, size_t count, size_t size, struct block *compare) {
    darwin_qsort_r(base, count, size, compare, compare->invoke);
}

int darwin_heapsort(void *base, size_t count, size_t size, plain_comparator *compare) {
    if (!size && count > 1)
        return darwin_fail(DARWIN_EINVAL);
    qsort(base, count, size, compare);
    return 0;
}

int darwin_heapsort_b(void *base, size_t count, size_t size, struct block *compare) {
    if (!size && count > 1)
        return darwin_fail(DARWIN_EINVAL);
    darwin_qsort_b(base, count, size, compare);
    return 0;
}

// `spare` has room for the first half.
static void merge_sort(char *base, size_t count, size_t size, struct ordering order, char *spare) {
    if (count < 2)
        return;
    char *right = base + count / 2 * size, *end = base + count * size;
    merge_sort(base, count / 2, size, order, spare);
    merge_sort(right, count - count / 2, size, order, spare);
    char *left = spare, *left_end = mempcpy(spare, base, right - base);
    while (left < left_end && right < end) {
        char **first = order.compare(order.context, left, right) <= 0 ? &left : &right;
        base = mempcpy(base, *first, size);
        *first += size;
    }
    memcpy(base, left, left_end - left);
}

static void free_spare(char **spare) { free(*spare); }

// The host does not promise that its qsort is stable.
static int sort_stably(void *base, size_t count, size_t size, struct ordering order) {
    [[gnu::cleanup(free_spare)]] char *spare = malloc(count / 2 * size + 1);
    if (!spare)
        return -1;
    merge_sort(base, count, size, order, spare);
    return 0;
}

static int checked_mergesort(void *base, size_t count, size_t size, struct ordering order) {
    if (size < sizeof(void *) / 2)
        return darwin_fail(DARWIN_EINVAL);
    return sort_stably(base, count, size, order);
}

int darwin_mergesort(void *base, size_t count, size_t size, plain_comparator *compare) {
    return checked_mergesort(base, count, size, (struct ordering){call_plain, compare});
}

int darwin_mergesort_b(void *base, size_t count, size_t size, struct block *compare) {
    return checked_mergesort(base, count, size, (struct ordering){compare->invoke, compare});
}

struct alphabet {
    const unsigned char *weights; // or null, for each byte's own value
    unsigned end;                 // the byte that ends a string
};

static int weight_of(const struct alphabet *alphabet, unsigned char byte) {
    if (alphabet->weights)
        return alphabet->weights[byte];
    return byte == alphabet->end ? 0 : byte + (byte < alphabet->end);
}

static int compare_weights(void *context, const void *left_slot, const void *right_slot) {
    const struct alphabet *alphabet = context;
    const unsigned char *left = *(void *const *)left_slot, *right = *(void *const *)right_slot;
    int end_weight = weight_of(alphabet, alphabet->end);
    for (;; left++, right++) {
        int weight = weight_of(alphabet, *left), difference = weight - weight_of(alphabet, *right);
        if (difference || weight == end_weight)
            return difference;
    }
}

int darwin_sradixsort(const unsigned char **strings, int count, const unsigned char *weights,
                      unsigned end) {
    if (count < 0 || (weights && weights[end] != 0 && weights[end] != 255))
        return darwin_fail(DARWIN_EINVAL);
    struct ordering order = {compare_weights, &(struct alphabet){weights, end}};
    return sort_stably(strings, count, sizeof *strings, order);
}

void *darwin_bsearch_b(const void *key, const char *base, size_t count, size_t size,
                       struct block *compare) {
    while (count) {
        const char *middle = base + count / 2 * size;
        int order = ((context_comparator *)compare->invoke)(compare, key, middle);
        if (order == 0)
            return (void *)middle;
        if (order > 0) {
            base = middle + size;
            count--;
        }
        count /= 2;
    }
    return nullptr;
}
