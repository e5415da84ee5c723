thread_local int imported = 5;
static thread_local alignas(4096) char aligned[10] = "aligned";
static thread_local alignas(256) long zeros[100];

char *aligned_address() { return aligned; }
long *zeros_address() { return zeros; }
