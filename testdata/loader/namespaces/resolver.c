static const char *resolved() { return "resolved"; }

void *which() {
    __asm__(".symbol_resolver _which");
    return (void *)resolved;
}
