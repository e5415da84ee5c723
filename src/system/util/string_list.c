// stringlist.h, whose programs read the structure themselves.
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 20 };

struct string_list {
    char **strings;
    size_t capacity, count;
};

struct string_list *darwin_sl_init() { return calloc(1, sizeof(struct string_list)); }

int darwin_sl_add(struct string_list *list, char *string) {
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? 2 * list->capacity : FIRST_CAPACITY;
        char **strings = realloc(list->strings, capacity * sizeof *strings);
        if (!strings)
            return -1;
        list->strings = strings;
        list->capacity = capacity;
    }
    list->strings[list->count++] = string;
    return 0;
}

char *darwin_sl_find(const struct string_list *list, const char *string) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->strings[i], string) == 0)
            return list->strings[i];
    return nullptr;
}

void darwin_sl_free(struct string_list *list, int owns_strings) {
    if (!list)
        return;
    for (size_t i = 0; owns_strings && i < list->count; i++)
        free(list->strings[i]);
    free(list->strings);
    free(list);
}
