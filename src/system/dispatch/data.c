#include "system/dispatch/data.h"

#include "system/blocks/blocks.h"
#include "system/dispatch/queue.h"
#include "system/memory/mapping.h"

#include <stdlib.h>
#include <string.h>

enum { GLOBAL_BLOCK = 1 << 28 };

// These stand for ways to release a buffer. They are blocks only so that ARC can retain them.
static struct block freeing = {darwin__NSConcreteGlobalBlock, GLOBAL_BLOCK},
                    unmapping = {darwin__NSConcreteGlobalBlock, GLOBAL_BLOCK};
void *const darwin__dispatch_data_destructor_free = &freeing;
void *const darwin__dispatch_data_destructor_munmap = &unmapping;

struct data darwin__dispatch_data_empty = {GLOBAL_OBJECT};

static void release_buffer(void *buffer, size_t size, struct queue *queue, void *destructor) {
    if (destructor == &freeing)
        free(buffer);
    else if (destructor == &unmapping)
        darwin_munmap(buffer, size);
    else
        darwin_dispatch_async_f(or_default_queue(queue), destructor, call_and_release_block);
}

static void destroy_data(struct object *object) {
    struct data *data = (struct data *)object;
    if (data->destructor)
        release_buffer((void *)data->pieces->bytes, data->size, object->target, data->destructor);
    for (size_t i = 0; i < data->piece_count && !data->destructor; i++)
        darwin_dispatch_release(data->pieces[i].owner);
}

static struct data *new_data(size_t room, struct queue *queue) {
    static const struct object_type type = {destroy_data};
    struct data *data = new_object(&type, sizeof *data + room * sizeof(struct piece), queue);
    data->pieces = (struct piece *)(data + 1);
    return data;
}

static void add_piece(struct data *data, struct piece piece) {
    if (piece.owner != data)
        darwin_dispatch_retain(piece.owner);
    data->pieces[data->piece_count++] = piece;
    data->size += piece.size;
}

struct data *darwin_dispatch_data_create(void *buffer, size_t size, struct queue *queue,
                                         void *destructor) {
    destructor = darwin__Block_copy(destructor);
    if (!buffer || size == 0) {
        if (destructor)
            release_buffer(buffer, size, queue, destructor);
        return &darwin__dispatch_data_empty;
    }
    if (!destructor)
        buffer = memcpy(dispatch_allocate(size), buffer, size);
    struct data *data = new_data(1, queue);
    data->destructor = destructor ? destructor : &freeing;
    add_piece(data, (struct piece){data, buffer, size});
    return data;
}

struct data *data_from_allocation(void *buffer, size_t size) {
    return darwin_dispatch_data_create(buffer, size, nullptr, &freeing);
}

size_t darwin_dispatch_data_get_size(const struct data *data) { return data->size; }

static struct data *retained(struct data *data) {
    darwin_dispatch_retain(data);
    return data;
}

struct data *darwin_dispatch_data_create_concat(struct data *first, struct data *second) {
    if (first->size == 0 || second->size == 0)
        return retained(first->size ? first : second);
    struct data *joined = new_data(first->piece_count + second->piece_count, nullptr);
    for (size_t i = 0; i < first->piece_count; i++)
        add_piece(joined, first->pieces[i]);
    for (size_t i = 0; i < second->piece_count; i++)
        add_piece(joined, second->pieces[i]);
    return joined;
}

// The piece that holds a byte. *offset becomes the byte's offset in it.
static const struct piece *piece_at(const struct data *data, size_t *offset) {
    const struct piece *piece = data->pieces;
    for (; *offset >= piece->size; piece++)
        *offset -= piece->size;
    return piece;
}

struct data *darwin_dispatch_data_create_subrange(struct data *data, size_t offset, size_t size) {
    if (offset >= data->size || size == 0)
        return &darwin__dispatch_data_empty;
    if (size > data->size - offset)
        size = data->size - offset;
    if (size == data->size)
        return retained(data);
    size_t last_offset = offset + size - 1;
    const struct piece *first = piece_at(data, &offset), *last = piece_at(data, &last_offset);
    struct data *part = new_data(last - first + 1, nullptr);
    for (const struct piece *piece = first; piece <= last; piece++, offset = 0) {
        size_t end = piece == last ? last_offset + 1 : piece->size;
        add_piece(part, (struct piece){piece->owner, piece->bytes + offset, end - offset});
    }
    return part;
}

struct data *darwin_dispatch_data_create_map(struct data *data, const void **bytes, size_t *size) {
    if (data->piece_count > 1) {
        char *buffer = dispatch_allocate(data->size), *end = buffer;
        for (size_t i = 0; i < data->piece_count; i++)
            end = mempcpy(end, data->pieces[i].bytes, data->pieces[i].size);
        data = data_from_allocation(buffer, data->size);
    } else {
        darwin_dispatch_retain(data);
    }
    if (bytes)
        *bytes = data->size ? data->pieces->bytes : nullptr;
    if (size)
        *size = data->size;
    return data;
}

struct data *darwin_dispatch_data_copy_region(struct data *data, size_t location, size_t *start) {
    *start = data->size;
    if (location >= data->size)
        return &darwin__dispatch_data_empty;
    size_t offset = location, size = piece_at(data, &offset)->size;
    *start = location - offset;
    return darwin_dispatch_data_create_subrange(data, *start, size);
}

int darwin_dispatch_data_apply(struct data *data, struct block *applier) {
    bool (*invoke)(struct block *, struct data *, size_t, const void *, size_t) = applier->invoke;
    bool goes_on = true;
    for (size_t i = 0, offset = 0; i < data->piece_count && goes_on; i++) {
        const struct piece *piece = &data->pieces[i];
        struct data *region = new_data(1, nullptr);
        add_piece(region, *piece);
        goes_on = invoke(applier, region, offset, piece->bytes, piece->size);
        darwin_dispatch_release(region);
        offset += piece->size;
    }
    return goes_on;
}
