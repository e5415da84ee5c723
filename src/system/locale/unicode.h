// Facts about Unicode characters and the single-byte code pages, whatever the locale.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Darwin's _CTYPE_ bits, for a character outside ASCII.
uint32_t unicode_classes(uint32_t character);
uint32_t unicode_to_lower(uint32_t character);
uint32_t unicode_to_upper(uint32_t character);

// How to write a character in ASCII, such as 'e for é, or null.
const char *unicode_ascii_spelling(uint32_t character);

struct code_page {
    char names[56];     // separated by spaces
    uint16_t high[128]; // the characters of bytes from 0x80 on; 0 for none
};

// null past the last. The first is ASCII.
const struct code_page *code_page_at(size_t index);
const struct code_page *code_page_named(const char *name, size_t length);

// Each returns -1 if there is none.
int code_page_decode(const struct code_page *page, uint8_t byte);
int code_page_encode(const struct code_page *page, uint32_t character);

// Whether a name is in a list separated by spaces, ignoring case and punctuation.
bool is_encoding_name(const char *names, const char *name, size_t length);
