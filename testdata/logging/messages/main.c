#include <assert.h>
#include <check.h>
#include <err.h>
#include <fmtmsg.h>
#include <stdint.h>
#include <syslog.h>

// From os/log.h, which the SDK lacks.
void *os_log_create(const char *subsystem, const char *category);
void _os_log_impl(void *image, void *log, uint8_t type, const char *format, uint8_t *buffer,
                  uint32_t size);

#define LOG(log, format, ...) \
    do { \
        uint8_t buffer[__builtin_os_log_format_buffer_size(format, __VA_ARGS__)]; \
        __builtin_os_log_format(buffer, format, __VA_ARGS__); \
        _os_log_impl(nullptr, log, 0, format, buffer, sizeof buffer); \
    } while (0)

static void write_to_logs() {
    openlog("sender", LOG_PID, LOG_LOCAL1);
    setlogmask(LOG_UPTO(LOG_NOTICE));
    errno = EAGAIN;
    syslog(LOG_ERR, "%d%%m: %m", 5);
    syslog(LOG_INFO, "masked");
    void *log = os_log_create("org.example", "test");
    CHECK(log == os_log_create("org.example", "test"));
    LOG(log, "%d %.1f %{public}.2s %.*s %lx%%", -1, 2.5, "abc", 3, "secret", 1L << 32);
}

int main(int argc, char **argv) {
    if (argc == 1) {
        write_to_logs();
        return 0;
    }
    assert(*argv[1] != 'a');
    errno = ETIMEDOUT;
    perror("prefix");
    warn("number %d", 1);
    warnx("plain");
    warnc(ENOENT, nullptr);
    CHECK_EQUAL(fmtmsg(MM_PRINT, "BSD:ls", MM_ERROR, "bad", "retry", "BSD:ls:1"), MM_OK);
    err_set_exit_b(^(int status) {
        printf("leaving with %d of %d\n", status, argc);
    });
    errx(3, "fatal");
}
