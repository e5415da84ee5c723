#include "check.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

// The SDK that the tests use lacks util.h.
int openpty(int *, int *, char *, struct termios *, struct winsize *);
pid_t forkpty(int *, char *, struct termios *, struct winsize *);

static void expect_text(int fd, const char *expected) {
    char text[64] = "";
    for (size_t length = 0; length < strlen(expected); length++)
        CHECK_EQUAL(read(fd, text + length, 1), 1);
    CHECK_STRING(text, expected);
}

static void naming() {
    char name[128];
    struct stat status;
    int primary = posix_openpt(O_RDWR | O_NOCTTY);
    CHECK_EQUAL(ioctl(primary, TIOCPTYGRANT) | ioctl(primary, TIOCPTYUNLK), 0);
    CHECK_EQUAL(ioctl(primary, TIOCPTYGNAME, name), 0);
    CHECK_STRING(ptsname(primary), name);
    CHECK_FAILS(ptsname_r(primary, name, 2), ERANGE);
    int replica = open(ptsname(primary), O_RDWR | O_NOCTTY);
    CHECK(isatty(replica) && fstat(replica, &status) == 0);
    CHECK_STRING(ttyname(replica), ptsname(primary));
    CHECK_STRING(devname(status.st_rdev, S_IFCHR), ttyname(replica) + strlen("/dev/"));
    close(replica);
    CHECK_EQUAL(read(primary, name, 1), 0);
}

static void settings() {
    int primary, replica, waiting;
    struct termios mode, found;
    struct winsize size = {24, 80};
    CHECK_EQUAL(openpty(&primary, &replica, nullptr, nullptr, &size), 0);
    CHECK(ioctl(replica, TIOCGWINSZ, &size) == 0 && size.ws_col == 80);
    CHECK_EQUAL(tcgetattr(replica, &mode), 0);
    CHECK((mode.c_lflag & ICANON) && (mode.c_oflag & ONLCR) && (mode.c_cflag & CSIZE) == CS8);
    CHECK(mode.c_cc[VINTR] == 3 && mode.c_cc[VEOF] == 4 && mode.c_cc[VEOL] == _POSIX_VDISABLE);

    mode.c_cc[VERASE] = '#';
    mode.c_lflag &= ~ECHO;
    CHECK_EQUAL(tcsetattr(replica, TCSAFLUSH, &mode), 0);
    write(primary, "ab#c\r", 5);
    expect_text(replica, "ac\n");

    cfmakeraw(&mode);
    cfsetspeed(&mode, B115200);
    mode.c_lflag |= NOFLSH;
    CHECK_EQUAL(ioctl(replica, (int)TIOCSETA, &mode) | ioctl(replica, TIOCGETA, &found), 0);
    CHECK(found.c_iflag == mode.c_iflag && found.c_oflag == mode.c_oflag);
    CHECK(found.c_cflag == mode.c_cflag && found.c_lflag == mode.c_lflag);
    CHECK(found.c_ospeed == B115200 && memcmp(found.c_cc, mode.c_cc, NCCS) == 0);
    write(primary, "a\r", 2);
    expect_text(replica, "a\r");
    CHECK(ioctl(replica, FIONREAD, &waiting) == 0 && waiting == 0);
    CHECK_EQUAL(ioctl(replica, FIONBIO, &(int){1}), 0);
    CHECK_FAILS(read(replica, &waiting, 1), EAGAIN);
    CHECK_EQUAL(tcflush(replica, TCIOFLUSH) | tcflow(replica, TCOON) | tcdrain(replica), 0);
    CHECK_FAILS(tcflush(replica, 0), EINVAL);
    CHECK_FAILS(tcsetattr(replica, 9, &mode), EINVAL);
}

static void other_files() {
    int ends[2];
    pipe(ends);
    CHECK(!isatty(ends[0]) && errno == ENOTTY);
    CHECK(!isatty(99) && errno == EBADF);
    CHECK_FAILS(ioctl(ends[0], TIOCGWINSZ, &(struct winsize){}), ENOTTY);
    CHECK(ioctl(ends[0], FIOCLEX) == 0 && fcntl(ends[0], F_GETFD) == FD_CLOEXEC);
}

// Returns the child's status, after checking that it left echo on.
static int answer_password(const char *answer) {
    int primary, status;
    struct termios mode;
    if (forkpty(&primary, nullptr, nullptr, nullptr) == 0) {
        signal(SIGINT, SIG_DFL);
        _exit(tcgetpgrp(0) != getpid() || strcmp(getpass("Word:"), "secret") != 0);
    }
    expect_text(primary, "Word:");
    CHECK(tcgetattr(primary, &mode) == 0 && !(mode.c_lflag & ECHO));
    write(primary, answer, strlen(answer));
    wait(&status);
    CHECK(tcgetattr(primary, &mode) == 0 && (mode.c_lflag & ECHO));
    return status;
}

// The SDK that the tests use lacks readpassphrase.h.
enum { RPP_STDIN = 0x20 };
char *readpassphrase(const char *, char *, size_t, int);

static void password_without_input() {
    int status;
    if (fork() == 0) {
        char answer[8];
        close(STDIN_FILENO);
        _exit(readpassphrase("", answer, sizeof answer, RPP_STDIN) ? 0 : errno);
    }
    wait(&status);
    CHECK_EQUAL(status, W_EXITCODE(EBADF, 0));
}

int main() {
    naming();
    settings();
    other_files();
    password_without_input();
    CHECK_EQUAL(answer_password("secret\n"), 0);
    int interrupted = answer_password("\3");
    CHECK_EQUAL(WTERMSIG(interrupted), SIGINT);
}
