// A Linux system call in line, for the hottest wrappers: each return that follows a system call is
// mispredicted, so going through glibc shows. A failure gives the negated error number.
#pragma once

static inline long host_call(long number, long first, long second, long third, long fourth,
                             long fifth) {
    register long r10 __asm__("r10") = fourth;
    register long r8 __asm__("r8") = fifth;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8)
                     : "rcx", "r11", "memory");
    return number;
}
