#include "../common/interpose.h"

#include <stdio.h>

#ifndef LABEL
#define LABEL "unlabelled"
#endif

const char *which();

static const char *wrapped() {
    static char text[64];
    snprintf(text, sizeof text, LABEL "(%s)", which());
    return text;
}

INTERPOSE(wrapped, which);
