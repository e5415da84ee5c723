// Exports that are more than an offset, among the many that case.sh generates.
thread_local int z_thread_local = 7;
__asm__(".globl _z_absolute\n_z_absolute = 0x1234");
#ifndef WITHOUT_OPTIONAL
int z_optional = 8;
#endif
