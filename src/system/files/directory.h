// Reading directories.
#pragma once

#include "system/files/files.h"

#include <dirent.h>
#include <pthread.h>

// Reads the host's entries in batches.
struct directory_reader {
    int fd; // first, where the dirfd macro of old SDKs looks for it
    size_t used, filled, batch_size;
    off_t position; // of the next entry
    alignas(struct dirent64) char batch[32768];
};

// What a DIR is.
struct directory_stream {
    struct directory_reader reader;
    pthread_mutex_t lock;
    struct darwin_dirent entry;
};

// Takes over from the descriptor's offset; stop_reading puts that after the last entry taken.
bool start_reading(struct directory_reader *reader, int fd);
void stop_reading(struct directory_reader *reader);

// Gives 1 and the next entry, 0 at the end, or -1 and a Darwin errno.
int peek_entry(struct directory_reader *reader, const struct dirent64 **entry);
void take_entry(struct directory_reader *reader);

// Converts an entry and returns the size of the record, or only measures it if `record` is null.
typedef size_t entry_converter(const struct dirent64 *host, void *record);

// readdir_r, getdirentries and scandir for either layout of dirent.
int read_entry(struct directory_stream *stream, entry_converter *convert, void *record,
               void **result);
ssize_t read_entries(int fd, entry_converter *convert, char *buffer, size_t size, off_t *position);

struct entry_sorter {
    int (*select)(const void *entry);
    int (*compare)(const void *first, const void *second);
    void *select_block, *compare_block; // instead of the functions
};
int scan_directory(const char *path, entry_converter *convert, void ***list,
                   const struct entry_sorter *sorter);

static inline bool is_dot_or_dot_dot(const char *name) {
    return name[0] == '.' && (!name[1] || (name[1] == '.' && !name[2]));
}
