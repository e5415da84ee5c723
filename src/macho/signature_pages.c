// A code directory holds a hash of each page of the file. A signature may have several directories,
// one for each kind of hash.
#include "macho/digest/sha.h"
#include "macho/signature.h"

constexpr uint32_t CODE_DIRECTORY_MAGIC = 0xfade0c02;

enum { FIRST_ALTERNATE_SLOT = 0x1000, MAX_DIRECTORIES = 6 };
enum { HASH_SHA1 = 1, HASH_SHA256, HASH_SHA256_TRUNCATED, HASH_SHA384, HASH_TYPE_COUNT };

static const struct {
    uint8_t size, strength;
} hash_types[HASH_TYPE_COUNT] = {
    [HASH_SHA1] = {SHA1_SIZE, 1},
    [HASH_SHA256_TRUNCATED] = {SHA1_SIZE, 2},
    [HASH_SHA256] = {SHA256_SIZE, 3},
    [HASH_SHA384] = {SHA384_SIZE, 4},
};

struct directory {
    const uint8_t *hashes;
    uint64_t page_count, page_size;
    unsigned hash_type, hash_size;
};

struct directories {
    struct directory items[MAX_DIRECTORIES];
    unsigned count;
};

static bool read_directory(struct bytes blob, uint64_t code_size, struct directory *directory,
                           struct macho_error *error) {
    struct reader reader = reader_at(blob, 0);
    uint32_t magic = read_big_endian(&reader, 4);
    read_integer(&reader, 8); // length and version
    read_integer(&reader, 4); // flags
    uint32_t hashes_offset = read_big_endian(&reader, 4);
    read_integer(&reader, 8); // the identifier, and the count of hashes that are not of pages
    uint64_t page_count = read_big_endian(&reader, 4);
    uint64_t signed_size = read_big_endian(&reader, 4);
    unsigned hash_size = read_byte(&reader);
    unsigned hash_type = read_byte(&reader);
    read_byte(&reader); // platform
    unsigned page_bits = read_byte(&reader);
    if (reader.overrun || magic != CODE_DIRECTORY_MAGIC || page_bits > 32 ||
        !range_fits(hashes_offset, page_count * hash_size, blob.size))
        return macho_fail(error, "its code directory is damaged");
    if (hash_type >= HASH_TYPE_COUNT || !hash_size || hash_size != hash_types[hash_type].size)
        return macho_fail(error, "it uses an unknown kind of hash");

    uint64_t page_size = UINT64_C(1) << (page_bits ? page_bits : 32); // 0 means a single page
    if (signed_size != code_size || page_count != (code_size + page_size - 1) / page_size)
        return macho_fail(error, "it was made for a file of another size");
    *directory =
        (struct directory){blob.start + hashes_offset, page_count, page_size, hash_type, hash_size};
    return true;
}

static bool read_directories(struct bytes signature, uint64_t code_size, struct directories *all,
                             struct macho_error *error) {
    all->count = 0;
    for (uint32_t i = 0; i < MAX_DIRECTORIES; i++) {
        struct bytes blob =
            signature_blob(signature, i ? FIRST_ALTERNATE_SLOT + i - 1 : SIGNATURE_CODE_DIRECTORY);
        if (blob.size && !read_directory(blob, code_size, &all->items[all->count++], error))
            return false;
    }
    return all->count || macho_fail(error, "it has no code directory");
}

static void hash_page(const struct directory *directory, struct bytes code, uint64_t page,
                      uint8_t hash[static SHA384_SIZE]) {
    const uint8_t *start = code.start + page * directory->page_size;
    size_t left = (size_t)(code.start + code.size - start);
    size_t size = left < directory->page_size ? left : directory->page_size;
    if (directory->hash_type == HASH_SHA1) {
        struct sha1 state;
        sha1_start(&state);
        sha1_add(&state, start, size);
        sha1_finish(&state, hash);
    } else if (directory->hash_type == HASH_SHA384) {
        struct sha512 state;
        sha384_start(&state);
        sha512_add(&state, start, size);
        sha512_finish(&state, hash, SHA384_SIZE);
    } else {
        struct sha256 state;
        sha256_start(&state);
        sha256_add(&state, start, size);
        sha256_finish(&state, hash, SHA256_SIZE);
    }
}

// Like the kernel, this goes by the directory with the strongest hash.
bool signature_verify_pages(struct bytes signature, struct bytes code, struct macho_error *error) {
    struct directories all = {};
    if (!read_directories(signature, code.size, &all, error))
        return false;
    const struct directory *best = all.items;
    for (unsigned i = 1; i < all.count; i++)
        if (hash_types[all.items[i].hash_type].strength > hash_types[best->hash_type].strength)
            best = &all.items[i];
    for (uint64_t page = 0; page < best->page_count; page++) {
        uint8_t hash[SHA384_SIZE];
        hash_page(best, code, page, hash);
        if (memcmp(hash, best->hashes + page * best->hash_size, best->hash_size) != 0)
            return macho_fail(error, "the page at offset 0x%llx has changed since it was signed",
                              (unsigned long long)page * best->page_size);
    }
    return true;
}

bool signature_rehash_pages(struct bytes signature, struct bytes code, struct macho_error *error) {
    struct directories all = {};
    if (!read_directories(signature, code.size, &all, error))
        return false;
    for (const struct directory *each = all.items; each < all.items + all.count; each++) {
        for (uint64_t page = 0; page < each->page_count; page++) {
            uint8_t hash[SHA384_SIZE];
            hash_page(each, code, page, hash);
            memcpy((uint8_t *)each->hashes + page * each->hash_size, hash, each->hash_size);
        }
    }
    return true;
}
