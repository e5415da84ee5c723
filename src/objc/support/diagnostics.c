#include "objc/support/diagnostics.h"

#include "mydyld/loader.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define OPTION_TEXT(name, help) {"OBJC_" #name, help},
static const struct {
    char name[40], help[72];
} option_texts[] = {OBJC_OPTIONS(OPTION_TEXT)};

bool objc_options[OPTION_COUNT];

static void vinform(const char *format, va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    dprintf(STDERR_FILENO, "objc[%d]: %s\n", getpid(), message);
}

void objc_inform(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vinform(format, arguments);
    va_end(arguments);
}

void objc_fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vinform(format, arguments);
    va_end(arguments);
    signal(SIGABRT, SIG_DFL);
    abort();
}

// What follows "NAME=" in a variable of that name, or null.
static const char *value_if_named(const char *variable, const char *name) {
    size_t length = strlen(name);
    return strncmp(variable, name, length) == 0 && variable[length] == '=' ? variable + length + 1
                                                                           : nullptr;
}

static bool means_yes(const char *value) {
    return strcasecmp(value, "yes") == 0 || strcasecmp(value, "true") == 0 ||
           strcasecmp(value, "on") == 0 || strcasecmp(value, "y") == 0 || strcmp(value, "1") == 0;
}

static void print_help() {
    objc_inform("Objective-C runtime debugging. Set variable=YES to enable.");
    objc_inform("OBJC_HELP: describe available environment variables");
    for (int option = 0; option < OPTION_COUNT; option++)
        objc_inform("%s: %s", option_texts[option].name, option_texts[option].help);
}

static void read_variable(const char *variable) {
    if (value_if_named(variable, "OBJC_HELP"))
        print_help();
    for (int option = 0; option < OPTION_COUNT; option++) {
        const char *value = value_if_named(variable, option_texts[option].name);
        if (value)
            objc_options[option] = option == PRINT_OPTIONS || means_yes(value);
    }
}

void objc_read_options() {
    if (getauxval(AT_SECURE))
        return;
    for (char **variable = *loader_program()->vars.environ; variable && *variable; variable++)
        if (strncmp(*variable, "OBJC_", strlen("OBJC_")) == 0)
            read_variable(*variable);
    for (int option = 0; option < OPTION_COUNT; option++)
        if (objc_options[option])
            TRACE(PRINT_OPTIONS, "%s is set", option_texts[option].name);
}
