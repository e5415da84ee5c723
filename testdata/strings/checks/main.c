// main HOW TEXT: copies the text to a buffer of 8 bytes, and prints that.
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    char buffer[8] = "";
    const char *how = argv[1], *text = argv[2];
    if (strcmp(how, "memcpy") == 0)
        memcpy(buffer, text, strlen(text) + 1);
    if (strcmp(how, "strcpy") == 0)
        strcpy(buffer, text);
    if (strcmp(how, "strcat") == 0)
        strcat(buffer, text);
    if (strcmp(how, "strlcpy") == 0)
        strlcpy(buffer, text, strlen(text) + 1);
    for (char *volatile next = buffer; strcmp(how, "loop") == 0 && *text; text++)
        *next++ = *text;
    puts(buffer);
}
