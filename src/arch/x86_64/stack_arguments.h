// Two neighbouring int arguments that Darwin passes on the stack, declared as one.
#pragma once

struct stacked_ints {
    alignas(8) int first;
    alignas(8) int second;
};
