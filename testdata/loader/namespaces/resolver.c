static const char *resolved(void) { return "resolved"; }

void *which(void) {
    __asm__(".symbol_resolver _which");
    return (void *)resolved;
}
