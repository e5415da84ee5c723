// Strings from bytes, and bytes from strings.
#include "frameworks/core_foundation/data.h"
#include "frameworks/core_foundation/string.h"
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/locale/unicode.h"
#include "system/locale/utf8.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, LONGEST_CHARACTER = 6 };

struct codec {
    uint32_t encoding;
    uint8_t unit_size; // 0 for UTF-8
    bool is_big_endian, uses_mark;
    char code_page[12];
};

static struct codec codec_for(uint32_t encoding) {
    static const struct codec codecs[] = {
        {CF_UTF8, 0},
        {CF_ASCII, 1, .code_page = "ASCII"},
        {CF_MAC_ROMAN, 1, .code_page = "MACROMAN"},
        {CF_LATIN1, 1, .code_page = "LATIN1"},
        {CF_WINDOWS_LATIN1, 1, .code_page = "CP1252"},
        {CF_UTF16, 2, .uses_mark = true},
        {CF_UTF16LE, 2},
        {CF_UTF16BE, 2, .is_big_endian = true},
        {CF_UTF32, 4, .uses_mark = true},
        {CF_UTF32LE, 4},
        {CF_UTF32BE, 4, .is_big_endian = true},
    };
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (codecs[i].encoding == encoding)
            return codecs[i];
    stop_program("CFString: encoding %#x is not implemented", encoding);
}

static const struct code_page *page_of(const struct codec *codec) {
    return codec->unit_size == 1 ? code_page_named(codec->code_page, strlen(codec->code_page))
                                 : nullptr;
}

static uint32_t read_unit(const struct codec *codec, const uint8_t *bytes) {
    uint32_t unit = 0;
    for (int i = 0; i < codec->unit_size; i++)
        unit = unit << 8 | bytes[codec->is_big_endian ? i : codec->unit_size - 1 - i];
    return unit;
}

static size_t write_unit(const struct codec *codec, uint8_t *bytes, uint32_t unit) {
    for (int i = 0; i < codec->unit_size; i++, unit >>= 8)
        bytes[codec->is_big_endian ? codec->unit_size - 1 - i : i] = unit;
    return codec->unit_size;
}

// Returns how many bytes the mark takes. External text without one is big-endian.
static size_t read_mark(struct codec *codec, const uint8_t *bytes, size_t size, bool is_external) {
    if (!codec->unit_size)
        return size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!codec->uses_mark || size < codec->unit_size)
        return 0;
    for (int order = 0; order < 2; order++) {
        codec->is_big_endian = order;
        if (read_unit(codec, bytes) == BYTE_ORDER_MARK)
            return codec->unit_size;
    }
    codec->is_big_endian = is_external;
    return 0;
}

static bool decode(struct cf_string *string, const struct codec *codec, const uint8_t *bytes,
                   size_t size) {
    // As on macOS, ASCII takes any byte, as if it were Latin-1.
    const struct code_page *page = codec->encoding == CF_ASCII ? nullptr : page_of(codec);
    for (size_t at = 0, length = codec->unit_size; at < size; at += length) {
        uint32_t character = 0;
        if (!codec->unit_size)
            length = utf8_decode(&character, (const char *)bytes + at, size - at);
        if (length > size - at)
            return false;
        if (codec->unit_size)
            character =
                page ? (uint32_t)code_page_decode(page, bytes[at]) : read_unit(codec, bytes + at);
        if (character > UNICODE_LAST)
            return false;
        cf_append_character(string, character);
    }
    return true;
}

struct cf_string *darwin_CFStringCreateWithBytes(const void *allocator, const void *bytes,
                                                 long size, uint32_t encoding, BOOL is_external) {
    struct codec codec = codec_for(encoding);
    size_t mark = read_mark(&codec, bytes, size, is_external);
    struct cf_string *string CF_SCOPED = darwin_CFStringCreateMutable(allocator, 0);
    bool is_valid = decode(string, &codec, (const uint8_t *)bytes + mark, size - mark);
    return is_valid ? darwin_CFRetain(cf_string_freeze(string)) : nullptr;
}

struct cf_string *darwin_CFStringCreateWithBytesNoCopy(const void *allocator, void *bytes,
                                                       long size, uint32_t encoding,
                                                       BOOL is_external, const void *deallocator) {
    struct cf_string *string =
        darwin_CFStringCreateWithBytes(allocator, bytes, size, encoding, is_external);
    if (string)
        darwin_CFAllocatorDeallocate(deallocator, bytes);
    return string;
}

struct cf_string *darwin_CFStringCreateWithCString(const void *allocator, const char *text,
                                                   uint32_t encoding) {
    return darwin_CFStringCreateWithBytes(allocator, text, strlen(text), encoding, false);
}

struct cf_string *darwin_CFStringCreateWithCStringNoCopy(const void *allocator, char *text,
                                                         uint32_t encoding,
                                                         const void *deallocator) {
    return darwin_CFStringCreateWithBytesNoCopy(allocator, text, strlen(text), encoding, false,
                                                deallocator);
}

struct cf_string *darwin_CFStringCreateWithFileSystemRepresentation(const void *allocator,
                                                                    const char *path) {
    return darwin_CFStringCreateWithCString(allocator, path, CF_UTF8);
}

struct cf_string *darwin_CFStringCreateFromExternalRepresentation(const void *allocator,
                                                                  const struct cf_data *data,
                                                                  uint32_t encoding) {
    return darwin_CFStringCreateWithBytes(allocator, data->bytes, data->length, encoding, true);
}

struct cf_string *cf_string_from_utf8(const char *text) {
    return darwin_CFStringCreateWithCString(nullptr, text, CF_UTF8);
}

struct cf_string *cf_permanent_string(const char *text) {
    struct cf_string *string = cf_make_permanent(cf_create(CF_STRING, sizeof *string));
    string->characters = (void *)text;
    string->length = strlen(text);
    return string;
}

// 0 if the character has no form in this encoding.
static size_t encode(const struct codec *codec, const struct code_page *page, uint8_t *bytes,
                     uint32_t character) {
    if (page)
        return code_page_encode(page, character) < 0
                   ? 0
                   : write_unit(codec, bytes, code_page_encode(page, character));
    if (codec->unit_size != 2 && is_surrogate(character))
        return 0;
    return codec->unit_size ? write_unit(codec, bytes, character)
                            : utf8_encode((char *)bytes, character);
}

// Returns how many UTF-16 units were converted. Without a buffer it only measures.
long darwin_CFStringGetBytes(const struct cf_string *string, struct cf_range range,
                             uint32_t encoding, uint8_t loss_byte, BOOL is_external,
                             uint8_t *buffer, long capacity, long *used_out) {
    cf_check_range("CFStringGetBytes", range, string->length);
    struct codec codec = codec_for(encoding);
    const struct code_page *page = page_of(&codec);
    long used = 0, done = range.location, end = range.location + range.length;
    bool needs_mark = is_external && codec.uses_mark;
    for (; done < end || needs_mark; needs_mark = false) {
        long next = done;
        uint32_t character = BYTE_ORDER_MARK;
        if (!needs_mark)
            character = cf_next_character(string, &next, codec.unit_size == 2 ? next + 1 : end);
        uint8_t bytes[LONGEST_CHARACTER];
        long size = encode(&codec, page, bytes, character);
        if (!size && loss_byte)
            size = page ? write_unit(&codec, bytes, loss_byte)
                        : encode(&codec, page, bytes, loss_byte);
        if (!size || (buffer && size > capacity - used))
            break;
        if (buffer)
            memcpy(buffer + used, bytes, size);
        used += size;
        done = next;
    }
    if (used_out)
        *used_out = used;
    return done - range.location;
}

int darwin_CFStringGetCString(const struct cf_string *string, char *buffer, long capacity,
                              uint32_t encoding) {
    if (capacity < 1)
        return false;
    long used;
    bool is_whole =
        darwin_CFStringGetBytes(string, cf_whole(string), encoding, 0, false, (uint8_t *)buffer,
                                capacity - 1, &used) == string->length;
    buffer[is_whole ? used : 0] = '\0';
    return is_whole;
}

const char *darwin_CFStringGetCStringPtr(const struct cf_string *string, uint32_t encoding) {
    bool is_narrow = !(string->object.flags & CF_STRING_IS_WIDE);
    return is_narrow && codec_for(encoding).unit_size <= 1 ? string->characters : nullptr;
}

long darwin_CFStringGetMaximumSizeForEncoding(long length, uint32_t encoding) {
    long per_unit = encoding == CF_UTF8 ? 3 : codec_for(encoding).unit_size, size;
    return ckd_mul(&size, length, per_unit) ? CF_NOT_FOUND : size;
}

uint32_t darwin_CFStringGetSystemEncoding() { return CF_MAC_ROMAN; }

// Linux compares file names byte by byte, so unlike on macOS they are not decomposed.
int darwin_CFStringGetFileSystemRepresentation(const struct cf_string *string, char *buffer,
                                               long capacity) {
    return darwin_CFStringGetCString(string, buffer, capacity, CF_UTF8);
}

long darwin_CFStringGetMaximumSizeOfFileSystemRepresentation(const struct cf_string *string) {
    return darwin_CFStringGetMaximumSizeForEncoding(string->length, CF_UTF8) + 1;
}

char *cf_string_to_utf8(const struct cf_string *string) {
    long capacity = darwin_CFStringGetMaximumSizeOfFileSystemRepresentation(string), used;
    uint8_t *text = cf_resize(nullptr, capacity, 1);
    darwin_CFStringGetBytes(string, cf_whole(string), CF_UTF8, '?', false, text, capacity, &used);
    text[used] = '\0';
    return (char *)text;
}

struct cf_data *darwin_CFStringCreateExternalRepresentation(const void *allocator,
                                                            const struct cf_string *string,
                                                            uint32_t encoding, uint8_t loss_byte) {
    long size;
    if (darwin_CFStringGetBytes(string, cf_whole(string), encoding, loss_byte, true, nullptr, 0,
                                &size) < string->length)
        return nullptr;
    uint8_t *bytes = cf_resize(nullptr, size, 1);
    darwin_CFStringGetBytes(string, cf_whole(string), encoding, loss_byte, true, bytes, size,
                            nullptr);
    return darwin_CFDataCreateWithBytesNoCopy(allocator, bytes, size, nullptr);
}
