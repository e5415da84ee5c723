// Two neighbouring int arguments that Darwin passes on the stack, declared as one.
#pragma once

struct stacked_ints {
    _Alignas(8) int first;
    _Alignas(8) int second;
};
