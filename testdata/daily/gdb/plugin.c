static volatile int calls;

__attribute__((constructor)) static void plugin_initializer() { calls++; }

int plugin_entry() { return calls++; }
