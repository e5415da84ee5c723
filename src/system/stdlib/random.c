// The seeded generators, each with the sequence that it has on Darwin.
#include "system/stdlib/entropy.h"

#include <stdlib.h>
#include <string.h>

// Park and Miller's "minimal standard" generator, which cannot start from 0.
static uint32_t minimal_standard(int64_t previous) {
    int64_t next = (previous ? previous : 123459876) * 16807 % INT32_MAX;
    return next < 0 ? next + INT32_MAX : next;
}

static unsigned rand_state = 1;

int darwin_rand_r(unsigned *state) { return *state = minimal_standard(*state); }
int darwin_rand() { return darwin_rand_r(&rand_state); }
void darwin_srand(unsigned seed) { rand_state = seed; }
void darwin_sranddev() { rand_state = darwin_arc4random(); }

// random() is the host's own generator, except that the host takes a seed of 0 for 1. In a state
// array, the first word gives the kind of generator and the rest is its table.
enum { GENERATOR_KINDS = 5, WARM_UP_ROUNDS = 10 };

static void seed_with_zero() {
    static const int table_sizes[GENERATOR_KINDS] = {1, 7, 15, 31, 63};
    int32_t stand_in[2];
    int32_t *state = (int32_t *)initstate(1, (char *)stand_in, sizeof stand_in);
    int kind = state[0] % GENERATOR_KINDS, size = table_sizes[kind];
    state[0] = kind;
    state[1] = 0;
    for (int i = 1; i < size; i++)
        state[i + 1] = minimal_standard(state[i]);
    setstate((char *)state);
    for (int i = 0; kind && i < WARM_UP_ROUNDS * size; i++)
        random();
}

void darwin_srandom(unsigned seed) {
    if (seed)
        srandom(seed);
    else
        seed_with_zero();
}

char *darwin_initstate(unsigned seed, char *state, size_t size) {
    char *previous = initstate(seed, state, size);
    if (previous && !seed)
        seed_with_zero();
    return previous;
}

void darwin_srandomdev() { darwin_srandom(darwin_arc4random()); }

// The host's rand48 functions differ only in where they start when nobody seeds them.
static unsigned short rand48_state[3] = {0x330e, 0xabcd, 0x1234};

double darwin_drand48() { return erand48(rand48_state); }
long darwin_lrand48() { return nrand48(rand48_state); }
long darwin_mrand48() { return jrand48(rand48_state); }

unsigned short *darwin_seed48(unsigned short seed[3]) {
    static unsigned short previous[3];
    unsigned short next[3] = {seed[0], seed[1], seed[2]};
    seed48(next); // restores the multiplier and the addend
    memcpy(previous, rand48_state, sizeof previous);
    memcpy(rand48_state, next, sizeof next);
    return previous;
}

void darwin_srand48(long seed) { darwin_seed48((unsigned short[]){0x330e, seed, seed >> 16}); }

void darwin_lcong48(unsigned short parameters[7]) {
    lcong48(parameters);
    memcpy(rand48_state, parameters, sizeof rand48_state);
}
