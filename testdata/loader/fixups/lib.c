int numbers[4] = {10, 11, 12, 13};
int function() { return 7; }
int (*function_pointer)() = function;

#ifdef OPTIONAL
int optional[2];
#endif

__asm__(".globl _absolute\n_absolute = 0x1234");
