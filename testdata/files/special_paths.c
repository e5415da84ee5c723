// The paths by which portable programs learn where they are.
#include "check.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysctl.h>
#include <unistd.h>

static void own_executable() {
    char path[1024];
    CHECK_FAILS(readlink("/proc/self/exe", path, sizeof path), ENOENT);
    CHECK_FAILS(open("/proc/self/exe", O_RDONLY), ENOENT);
    CHECK_FAILS(access("/proc/self/exe", X_OK), ENOENT);
    CHECK(!realpath("/proc/self/exe", path) && errno == ENOENT);
}

static void system_version() {
    const char *path = "/System/Library/CoreServices/SystemVersion.plist";
    char text[1024] = "", version[16], entry[100];
    CHECK_EQUAL(sysctlbyname("kern.osproductversion", version, &(size_t){16}, nullptr, 0), 0);
    snprintf(entry, sizeof entry, "<key>ProductVersion</key>\n\t<string>%s</string>", version);
    int first_free = dup(0);
    close(first_free);

    struct stat status;
    FILE *stream = fopen(path, "r");
    CHECK(stream && lstat(path, &status) == 0 && S_ISREG(status.st_mode));
    CHECK_EQUAL(fread(text, 1, sizeof text - 1, stream), status.st_size);
    CHECK(strstr(text, entry) && fclose(stream) == 0);
    CHECK_EQUAL(dup(0), first_free);
    CHECK_EQUAL(write(open(path, O_WRONLY), "x", 1), -1);
}

int main() {
    own_executable();
    system_version();
}
