// Text to integers. Every wider type is a long.
#pragma once

long darwin_strtol(const char *text, char **end, int base);
unsigned long darwin_strtoul(const char *text, char **end, int base);
