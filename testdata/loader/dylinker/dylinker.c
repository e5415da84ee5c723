// A dynamic linker that links nothing, or with STATIC a program that has none. It prints the stack
// that it was entered with.
#ifdef __x86_64__
__asm__(".globl start\nstart: mov %rsp, %rdi\nand $-16, %rsp\ncall _report");

static void system_call(long number, long first, const void *second, long third) {
    number |= 0x2000000;
    __asm__ volatile("syscall"
                     : "+a"(number), "+d"(third)
                     : "D"(first), "S"(second)
                     : "rcx", "r11", "memory");
}
#else
__asm__(".globl start\n.p2align 2\nstart: mov x0, sp\nbl _report");

static void system_call(long number, long first, const void *second, long third) {
    register long x16 __asm__("x16") = number, x0 __asm__("x0") = first;
    register long x1 __asm__("x1") = (long)second, x2 __asm__("x2") = third;
    __asm__ volatile("svc #0x80" : "+r"(x0), "+r"(x1) : "r"(x16), "r"(x2) : "memory", "cc");
}
#endif

enum { SYS_EXIT = 1, SYS_WRITE = 4, MH_EXECUTE = 2 };

static void print(const char *text) {
    for (; *text; text++)
        system_call(SYS_WRITE, 1, text, 1);
}

static char **print_vector(const char *name, char **vector) {
    for (; *vector; vector++) {
        print(name);
        print(*vector);
        print("\n");
    }
    return vector + 1;
}

void report(char **stack) {
#ifndef STATIC
    const unsigned *header = (const unsigned *)*stack++;
    if (header[0] == 0xfeedfacf && header[3] == MH_EXECUTE)
        print("header of a program\n");
#endif
    print_vector("apple ", print_vector("envp ", print_vector("argv ", stack + 1)));
    system_call(SYS_EXIT, 40 + (long)stack[0], 0, 0);
}
