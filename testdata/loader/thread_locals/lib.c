_Thread_local int imported = 5;
static _Thread_local _Alignas(4096) char aligned[10] = "aligned";
static _Thread_local _Alignas(256) long zeros[100];

char *aligned_address(void) { return aligned; }
long *zeros_address(void) { return zeros; }
