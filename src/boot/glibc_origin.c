// As it starts, static glibc reads /proc/self/exe, so as to know $ORIGIN when it loads a module. We
// never let it load one, and the lookup is a twentieth of a small launch.

// The link sends glibc's calls here. This is its value for a folder that is not known.
const char *__wrap__dl_get_origin() { return (const char *)-1; }
