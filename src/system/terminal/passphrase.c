// Asking for a secret. The flags are those of readpassphrase(3).
#include "system/core/errors.h"
#include "system/descriptors/descriptors.h"
#include "system/descriptors/host.h"
#include "system/files/files.h"
#include "system/signals/signals.h"

#include <ctype.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

enum {
    ECHO_ON = 0x01,
    REQUIRE_TERMINAL = 0x02,
    FORCE_LOWER = 0x04,
    FORCE_UPPER = 0x08,
    SEVEN_BITS = 0x10,
    FROM_STANDARD_INPUT = 0x20,
};

struct conversation {
    int input, output, flags;
    int pending_signals; // a signalfd
};

static char as_asked(unsigned char character, int flags) {
    if (flags & SEVEN_BITS)
        character &= 0x7f;
    if (flags & FORCE_UPPER)
        return (char)toupper(character);
    return (char)(flags & FORCE_LOWER ? tolower(character) : character);
}

static ssize_t read_character(const struct conversation *talk, unsigned char *character) {
    struct pollfd sources[] = {{talk->input, POLLIN}, {talk->pending_signals, POLLIN}};
    if (poll(sources, 2, -1) < 0)
        return -1;
    if (!sources[1].revents)
        return read(talk->input, character, 1);
    errno = EINTR;
    return -1;
}

static int read_line(const struct conversation *talk, char *buffer, size_t size) {
    unsigned char character;
    size_t length = 0;
    ssize_t status;
    while ((status = read_character(talk, &character)) > 0 && character != '\n' &&
           character != '\r')
        if (length < size - 1)
            buffer[length++] = as_asked(character, talk->flags);
    buffer[length] = '\0';
    return status < 0 ? errno_to_darwin(errno) : 0;
}

static int ask(const struct conversation *talk, const char *prompt, char *buffer, size_t size) {
    struct termios before;
    bool hides = !(talk->flags & ECHO_ON) && tcgetattr(talk->input, &before) == 0;
    if (hides) {
        struct termios quiet = before;
        quiet.c_lflag &= ~(ECHO | ECHONL);
        tcsetattr(talk->input, TCSAFLUSH, &quiet);
    }
    if (!(talk->flags & FROM_STANDARD_INPUT))
        darwin_write(talk->output, prompt, strlen(prompt));
    int error = read_line(talk, buffer, size);
    if (hides) {
        darwin_write(talk->output, "\n", 1);
        tcsetattr(talk->input, TCSAFLUSH, &before);
    }
    return error;
}

// A signal ends the question, but takes effect only once echo is back. After a stop it asks again.
static int ask_holding_signals(struct conversation *talk, const char *prompt, char *buffer,
                               size_t size) {
    darwin_sigset_t before = signals_mask();
    darwin_sigset_t held = signal_bit(DARWIN_SIGINT) | signal_bit(DARWIN_SIGQUIT) |
                           signal_bit(DARWIN_SIGHUP) | signal_bit(DARWIN_SIGTERM) |
                           signal_bit(DARWIN_SIGALRM) | signal_bit(DARWIN_SIGTSTP);
    if (!descriptor_is_open(talk->input)) // the signalfd would take its number
        return DARWIN_EBADF;
    sigset_t watched, pending;
    signal_set_to_host(held & ~before, &watched);
    talk->pending_signals = signalfd(-1, &watched, SFD_CLOEXEC);
    if (talk->pending_signals < 0)
        return errno_to_darwin(errno);
    int error;
    do {
        signals_set_mask(before | held);
        error = ask(talk, prompt, buffer, size);
        sigpending(&pending);
        signals_set_mask(before);
    } while (error == DARWIN_EINTR && sigismember(&pending, SIGTSTP));
    return close_after(talk->pending_signals, error);
}

char *darwin_readpassphrase(const char *prompt, char *buffer, size_t size, int flags) {
    int terminal = flags & FROM_STANDARD_INPUT ? -1 : open("/dev/tty", O_RDWR | O_CLOEXEC);
    struct conversation talk = {terminal, terminal, flags};
    if (terminal < 0)
        talk = (struct conversation){STDIN_FILENO, STDERR_FILENO, flags};
    int error;
    if (size == 0)
        error = DARWIN_EINVAL;
    else if (terminal < 0 && (flags & REQUIRE_TERMINAL))
        error = DARWIN_ENOTTY;
    else
        error = ask_holding_signals(&talk, prompt, buffer, size);
    close_after(terminal, 0);
    if (error)
        errno = error;
    return error ? nullptr : buffer;
}

char *darwin_getpass(const char *prompt) {
    static char password[129];
    if (!darwin_readpassphrase(prompt, password, sizeof password, 0))
        password[0] = '\0';
    return password;
}
