// The routines that Clang expects of compiler-rt and that libgcc lacks.
#include <stdckdint.h>

int darwin___mulosi4(int left, int right, int *overflowed) {
    *overflowed = ckd_mul(&left, left, right);
    return left;
}

long darwin___mulodi4(long left, long right, int *overflowed) {
    *overflowed = ckd_mul(&left, left, right);
    return left;
}

__int128 darwin___muloti4(__int128 left, __int128 right, int *overflowed) {
    *overflowed = ckd_mul(&left, left, right);
    return left;
}
