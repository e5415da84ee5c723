#include "system/blocks/blocks.h"
#include "system/files/directory.h"
#include "system/files/place.h"

#include <stdlib.h>

static bool is_selected(const struct entry_sorter *sorter, const void *entry) {
    struct block *block = sorter->select_block;
    if (block)
        return ((int (*)(void *, const void *))block->invoke)(block, entry);
    return !sorter->select || sorter->select(entry);
}

static int compare_entries(const void *first, const void *second, void *context) {
    const struct entry_sorter *sorter = context;
    struct block *block = sorter->compare_block;
    if (block)
        return ((int (*)(void *, const void *, const void *))block->invoke)(block, first, second);
    return sorter->compare(first, second);
}

struct entry_list {
    void **entries;
    size_t count, capacity;
};

static bool make_room(struct entry_list *list) {
    if (list->count < list->capacity)
        return true;
    void **entries = reallocarray(list->entries, list->capacity * 2 + 16, sizeof *entries);
    if (entries)
        *list = (struct entry_list){entries, list->count, list->capacity * 2 + 16};
    return entries;
}

static int collect(struct directory_reader *reader, entry_converter *convert,
                   const struct entry_sorter *sorter, struct entry_list *list) {
    const struct dirent64 *host;
    int status;
    for (; (status = peek_entry(reader, &host)) > 0; take_entry(reader)) {
        void *entry = make_room(list) ? malloc(convert(host, nullptr)) : nullptr;
        if (!entry)
            return -1;
        convert(host, entry);
        if (is_selected(sorter, entry))
            list->entries[list->count++] = entry;
        else
            free(entry);
    }
    return status;
}

int scan_directory(const char *path, entry_converter *convert, void ***entries,
                   const struct entry_sorter *sorter) {
    struct directory_stream *stream = darwin_opendir(path);
    if (!stream)
        return -1;
    struct entry_list list = {};
    int status = collect(&stream->reader, convert, sorter, &list);
    darwin_closedir(stream);
    if (status < 0) {
        while (list.count)
            free(list.entries[--list.count]);
        free(list.entries);
        return -1;
    }
    if (list.count && (sorter->compare || sorter->compare_block))
        qsort_r(list.entries, list.count, sizeof *list.entries, compare_entries, (void *)sorter);
    *entries = list.entries;
    return (int)list.count;
}
