static int data = 1;
__attribute__((used, section("__DATA,__mod_init_func,mod_init_funcs"))) static void *entry = &data;
