#include <sys/utsname.h>

void greet(const char *system, const char *processor);

int main() {
    struct utsname name;
    if (uname(&name) != 0)
        return 1;
    greet(name.sysname, name.machine);
}
