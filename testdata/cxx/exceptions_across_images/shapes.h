#pragma once

#include <stdexcept>

// None of these has a key function, so each image has its own type information for them.
struct Shape {
    virtual ~Shape() = default;
};

struct Square : Shape {};

template <typename Value> struct Failure : std::runtime_error {
    Value value;
    explicit Failure(Value given) : std::runtime_error("failure"), value(given) {}
};

Shape *make_square();
void fail_with(int value);
int catch_from(void (*callback)());

extern "C" void call_from_c(void (*callback)(), int *cleanups);
