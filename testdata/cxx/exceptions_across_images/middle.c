static void count(int **cleanups) { ++**cleanups; }

void call_from_c(void (*callback)(), int *cleanups) {
    __attribute__((cleanup(count))) int *guard = cleanups;
    callback();
}
