// termios. It talks to the kernel directly: glibc's tcsetattr fails where a pseudo-terminal ignores
// parity or character size, and Darwin's does not.
#include "system/core/errors.h"
#include "system/core/translate.h"
#include "system/files/abi.h"
#include "system/terminal/terminal.h"

#include <asm/termbits.h>
#include <string.h>
#include <sys/ioctl.h>

static const struct translation input_flags[] = {
    SAME_NAME(IGNBRK), SAME_NAME(BRKINT), SAME_NAME(IGNPAR),  SAME_NAME(PARMRK), SAME_NAME(INPCK),
    SAME_NAME(ISTRIP), SAME_NAME(INLCR),  SAME_NAME(IGNCR),   SAME_NAME(ICRNL),  SAME_NAME(IXON),
    SAME_NAME(IXOFF),  SAME_NAME(IXANY),  SAME_NAME(IMAXBEL), SAME_NAME(IUTF8),
};

static const struct translation output_flags[] = {
    SAME_NAME(OPOST), SAME_NAME(ONLCR),  {DARWIN_OXTABS, XTABS}, SAME_NAME(OCRNL),
    SAME_NAME(ONOCR), SAME_NAME(ONLRET), SAME_NAME(OFILL),       SAME_NAME(OFDEL),
    SAME_NAME(NL1),   SAME_NAME(TAB1),   SAME_NAME(TAB2),        SAME_NAME(CR1),
    SAME_NAME(CR2),   SAME_NAME(FF1),    SAME_NAME(BS1),         SAME_NAME(VT1),
};

static const struct translation control_flags[] = {
    SAME_NAME(CS6),    SAME_NAME(CS7),   SAME_NAME(CSTOPB), SAME_NAME(CREAD),   SAME_NAME(PARENB),
    SAME_NAME(PARODD), SAME_NAME(HUPCL), SAME_NAME(CLOCAL), SAME_NAME(CRTSCTS),
};

static const struct translation local_flags[] = {
    SAME_NAME(ECHOKE),  SAME_NAME(ECHOE),   SAME_NAME(ECHOK),  SAME_NAME(ECHO),   SAME_NAME(ECHONL),
    SAME_NAME(ECHOPRT), SAME_NAME(ECHOCTL), SAME_NAME(ISIG),   SAME_NAME(ICANON), SAME_NAME(IEXTEN),
    SAME_NAME(EXTPROC), SAME_NAME(TOSTOP),  SAME_NAME(FLUSHO), SAME_NAME(PENDIN), SAME_NAME(NOFLSH),
};

static const struct translation characters[] = {
    SAME_NAME(VEOF),    SAME_NAME(VEOL),     SAME_NAME(VEOL2),    SAME_NAME(VERASE),
    SAME_NAME(VWERASE), SAME_NAME(VKILL),    SAME_NAME(VREPRINT), SAME_NAME(VINTR),
    SAME_NAME(VQUIT),   SAME_NAME(VSUSP),    SAME_NAME(VSTART),   SAME_NAME(VSTOP),
    SAME_NAME(VLNEXT),  SAME_NAME(VDISCARD),
};

// Darwin's speeds are plain numbers.
#define SPEED(rate) {rate, B##rate}
static const struct translation speeds[] = {
    SPEED(0),       SPEED(50),      SPEED(75),      SPEED(110),    SPEED(134),     SPEED(150),
    SPEED(200),     SPEED(300),     SPEED(600),     SPEED(1200),   SPEED(1800),    SPEED(2400),
    SPEED(4800),    SPEED(9600),    SPEED(19200),   SPEED(38400),  SPEED(57600),   SPEED(115200),
    SPEED(230400),  SPEED(460800),  SPEED(500000),  SPEED(921600), SPEED(1000000), SPEED(1500000),
    SPEED(2000000), SPEED(3000000), SPEED(4000000),
};

enum { HOST_DISABLED_CHARACTER = 0 };

static uint64_t speed_of(const struct termios *host) {
    return value_to_darwin(TABLE(speeds), host->c_cflag & CBAUD, 0);
}

int darwin_tcgetattr(int fd, struct darwin_termios *settings) {
    struct termios host;
    if (ioctl(fd, TCGETS, &host) < 0)
        return darwin_fail_from_host();
    memset(settings, 0, sizeof *settings);
    settings->c_iflag = flags_to_darwin(TABLE(input_flags), host.c_iflag);
    settings->c_oflag = flags_to_darwin(TABLE(output_flags), host.c_oflag);
    settings->c_cflag = flags_to_darwin(TABLE(control_flags), host.c_cflag);
    settings->c_lflag = flags_to_darwin(TABLE(local_flags), host.c_lflag);
    memset(settings->c_cc, DARWIN__POSIX_VDISABLE, sizeof settings->c_cc);
    for (size_t i = 0; i < COUNT_OF(characters); i++)
        if (host.c_cc[characters[i].host] != HOST_DISABLED_CHARACTER)
            settings->c_cc[characters[i].darwin] = host.c_cc[characters[i].host];
    settings->c_cc[DARWIN_VMIN] = host.c_cc[VMIN];
    settings->c_cc[DARWIN_VTIME] = host.c_cc[VTIME];
    settings->c_ispeed = settings->c_ospeed = speed_of(&host);
    return 0;
}

// Keeps the bits that only Linux has. As POSIX allows, those that only Darwin has stay unset, which
// tcgetattr then shows.
static void update_flags(const struct translation *pairs, size_t count, uint64_t wanted,
                         tcflag_t *host) {
    long known, chosen;
    flags_to_host(pairs, count, -1, &known);
    flags_to_host(pairs, count, (long)wanted, &chosen);
    *host = (*host & ~known) | chosen;
}

int darwin_tcsetattr(int fd, int when, const struct darwin_termios *settings) {
    static const struct translation moments[] = {
        {DARWIN_TCSANOW, TCSETS}, {DARWIN_TCSADRAIN, TCSETSW}, {DARWIN_TCSAFLUSH, TCSETSF}};
    long request = value_to_host(TABLE(moments), when & ~DARWIN_TCSASOFT, -1);
    long speed = value_to_host(TABLE(speeds), (long)settings->c_ospeed, -1);
    struct termios host;
    if (ioctl(fd, TCGETS, &host) < 0)
        return darwin_fail_from_host();
    if (request < 0 || speed < 0)
        return darwin_fail(DARWIN_EINVAL);
    update_flags(TABLE(input_flags), settings->c_iflag, &host.c_iflag);
    update_flags(TABLE(output_flags), settings->c_oflag, &host.c_oflag);
    update_flags(TABLE(local_flags), settings->c_lflag, &host.c_lflag);
    if (!(when & DARWIN_TCSASOFT) && !(settings->c_cflag & DARWIN_CIGNORE)) {
        update_flags(TABLE(control_flags), settings->c_cflag, &host.c_cflag);
        // A speed that our table lacks reads as 0, and setting that would hang up.
        if (settings->c_ospeed != speed_of(&host))
            host.c_cflag = (host.c_cflag & ~CBAUD) | speed;
    }
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        uint8_t character = settings->c_cc[characters[i].darwin];
        host.c_cc[characters[i].host] =
            character == DARWIN__POSIX_VDISABLE ? HOST_DISABLED_CHARACTER : character;
    }
    host.c_cc[VMIN] = settings->c_cc[DARWIN_VMIN];
    host.c_cc[VTIME] = settings->c_cc[DARWIN_VTIME];
    return darwin_result(ioctl(fd, request, &host));
}

uint64_t darwin_cfgetispeed(const struct darwin_termios *settings) { return settings->c_ispeed; }
uint64_t darwin_cfgetospeed(const struct darwin_termios *settings) { return settings->c_ospeed; }

int darwin_cfsetispeed(struct darwin_termios *settings, uint64_t speed) {
    settings->c_ispeed = speed;
    return 0;
}

int darwin_cfsetospeed(struct darwin_termios *settings, uint64_t speed) {
    settings->c_ospeed = speed;
    return 0;
}

int darwin_cfsetspeed(struct darwin_termios *settings, uint64_t speed) {
    settings->c_ispeed = settings->c_ospeed = speed;
    return 0;
}

void darwin_cfmakeraw(struct darwin_termios *settings) {
    settings->c_iflag &=
        ~(DARWIN_IMAXBEL | DARWIN_IXOFF | DARWIN_INPCK | DARWIN_BRKINT | DARWIN_PARMRK |
          DARWIN_ISTRIP | DARWIN_INLCR | DARWIN_IGNCR | DARWIN_ICRNL | DARWIN_IXON | DARWIN_IGNPAR);
    settings->c_iflag |= DARWIN_IGNBRK;
    settings->c_oflag &= ~DARWIN_OPOST;
    settings->c_lflag &=
        ~(DARWIN_ECHO | DARWIN_ECHOE | DARWIN_ECHOK | DARWIN_ECHONL | DARWIN_ICANON | DARWIN_ISIG |
          DARWIN_IEXTEN | DARWIN_NOFLSH | DARWIN_TOSTOP | DARWIN_PENDIN);
    settings->c_cflag = (settings->c_cflag & ~DARWIN_PARENB) | DARWIN_CS8 | DARWIN_CREAD;
    settings->c_cc[DARWIN_VMIN] = 1;
    settings->c_cc[DARWIN_VTIME] = 0;
}

int darwin_tcflush(int fd, int queues) {
    static const struct translation choices[] = {SAME_NAME(TCIFLUSH), SAME_NAME(TCOFLUSH),
                                                 SAME_NAME(TCIOFLUSH)};
    return darwin_result(ioctl(fd, TCFLSH, value_to_host(TABLE(choices), queues, -1)));
}

int darwin_tcflow(int fd, int action) {
    static const struct translation actions[] = {SAME_NAME(TCOOFF), SAME_NAME(TCOON),
                                                 SAME_NAME(TCIOFF), SAME_NAME(TCION)};
    return darwin_result(ioctl(fd, TCXONC, value_to_host(TABLE(actions), action, -1)));
}
