// Frames of several shapes: with saved registers, with an early return, and a leaf.
#define FUNCTION __attribute__((noinline))

volatile int counter;

FUNCTION int library_leaf(int value) { return counter += value; }

FUNCTION static int library_middle(int depth) {
    volatile char room[300];
    int a = counter, b = counter, c = counter, d = counter, e = counter, f = counter;
    room[depth] = (char)library_leaf(depth);
    return (a ^ counter) + (b ^ counter) + (c ^ counter) + (d ^ counter) + (e ^ counter) +
           (f ^ counter) + room[depth];
}

FUNCTION int library_outer(int depth) { return depth ? library_middle(depth) + 1 : 0; }

__attribute__((constructor)) static void library_initializer() { counter = 1; }
