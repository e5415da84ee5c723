static volatile int calls;

__attribute__((constructor)) static void plugin_initializer(void) { calls++; }

int plugin_entry(void) { return calls++; }
