// A view describes its contents once, as objects, lists and rows, and they come out as JSON or as
// indented text. In text an object has a line for each field, and a row has one line for them all.
// Keys are null within a list. A field whose text is null is null in JSON, and absent from text.
#pragma once

#include <stdint.h>

// Starts the object for one slice of a file.
void begin_document(bool json, const char *path, const char *arch);

// Also ends whatever a view that failed has left open. `error` may be null.
void end_document(const char *error);

void begin_object(const char *key);
void begin_list(const char *key);
void begin_row();
void end_group();

void put_text(const char *key, const char *text);
void put_address(const char *key, uint64_t address); // a string in JSON, whose numbers are doubles
void put_number(const char *key, int64_t number);
void put_flag(const char *key, bool set);

// These differ from put_text only in the text form of a row.
void put_column(const char *key, const char *text, int width);
void put_after(const char *key, const char *lead, const char *text);
void put_below(const char *key, const char *text);
void put_for_scripts(const char *key, const char *text); // not shown at all
void put_depth(const char *key, unsigned depth);         // as indentation

// A few bytes of a file can stand for many long names, so past this many bytes they are cut short.
void allow_text(uint64_t bytes);
