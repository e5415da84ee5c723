// Two neighbouring int arguments that Darwin passes on the stack, declared as one. It packs them,
// where Linux would give each eight bytes.
#pragma once

struct stacked_ints {
    int first, second;
};
