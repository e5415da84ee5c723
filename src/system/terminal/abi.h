// Darwin's terminal settings and requests. struct winsize and the modem bits are Linux's.
// sdk: termios.h sys/ioctl.h
#pragma once

#include <stdint.h>

enum {
    DARWIN_VEOF = 0,
    DARWIN_VEOL = 1,
    DARWIN_VEOL2 = 2,
    DARWIN_VERASE = 3,
    DARWIN_VWERASE = 4,
    DARWIN_VKILL = 5,
    DARWIN_VREPRINT = 6,
    DARWIN_VINTR = 8,
    DARWIN_VQUIT = 9,
    DARWIN_VSUSP = 10,
    DARWIN_VSTART = 12,
    DARWIN_VSTOP = 13,
    DARWIN_VLNEXT = 14,
    DARWIN_VDISCARD = 15,
    DARWIN_VMIN = 16,
    DARWIN_VTIME = 17,
    DARWIN_NCCS = 20,
};

enum {
    DARWIN_IGNBRK = 0x1,
    DARWIN_BRKINT = 0x2,
    DARWIN_IGNPAR = 0x4,
    DARWIN_PARMRK = 0x8,
    DARWIN_INPCK = 0x10,
    DARWIN_ISTRIP = 0x20,
    DARWIN_INLCR = 0x40,
    DARWIN_IGNCR = 0x80,
    DARWIN_ICRNL = 0x100,
    DARWIN_IXON = 0x200,
    DARWIN_IXOFF = 0x400,
    DARWIN_IXANY = 0x800,
    DARWIN_IMAXBEL = 0x2000,
    DARWIN_IUTF8 = 0x4000,
};

enum {
    DARWIN_OPOST = 0x1,
    DARWIN_ONLCR = 0x2,
    DARWIN_OXTABS = 0x4,
    DARWIN_OCRNL = 0x10,
    DARWIN_ONOCR = 0x20,
    DARWIN_ONLRET = 0x40,
    DARWIN_OFILL = 0x80,
    DARWIN_NL1 = 0x100,
    DARWIN_TAB1 = 0x400,
    DARWIN_TAB2 = 0x800,
    DARWIN_CR1 = 0x1000,
    DARWIN_CR2 = 0x2000,
    DARWIN_FF1 = 0x4000,
    DARWIN_BS1 = 0x8000,
    DARWIN_VT1 = 0x10000,
    DARWIN_OFDEL = 0x20000,
};

enum {
    DARWIN_CIGNORE = 0x1,
    DARWIN_CS6 = 0x100,
    DARWIN_CS7 = 0x200,
    DARWIN_CS8 = 0x300,
    DARWIN_CSTOPB = 0x400,
    DARWIN_CREAD = 0x800,
    DARWIN_PARENB = 0x1000,
    DARWIN_PARODD = 0x2000,
    DARWIN_HUPCL = 0x4000,
    DARWIN_CLOCAL = 0x8000,
    DARWIN_CRTSCTS = 0x30000,
};

enum {
    DARWIN_ECHOKE = 0x1,
    DARWIN_ECHOE = 0x2,
    DARWIN_ECHOK = 0x4,
    DARWIN_ECHO = 0x8,
    DARWIN_ECHONL = 0x10,
    DARWIN_ECHOPRT = 0x20,
    DARWIN_ECHOCTL = 0x40,
    DARWIN_ISIG = 0x80,
    DARWIN_ICANON = 0x100,
    DARWIN_IEXTEN = 0x400,
    DARWIN_EXTPROC = 0x800,
    DARWIN_TOSTOP = 0x400000,
    DARWIN_FLUSHO = 0x800000,
    DARWIN_PENDIN = 0x20000000,
};

constexpr unsigned long DARWIN_NOFLSH = 0x80000000;

enum {
    DARWIN_TCSANOW = 0,
    DARWIN_TCSADRAIN = 1,
    DARWIN_TCSAFLUSH = 2,
    DARWIN_TCSASOFT = 16,
};

enum {
    DARWIN_TCIFLUSH = 1,
    DARWIN_TCOFLUSH = 2,
    DARWIN_TCIOFLUSH = 3,
};

enum {
    DARWIN_TCOOFF = 1,
    DARWIN_TCOON = 2,
    DARWIN_TCIOFF = 3,
    DARWIN_TCION = 4,
};

constexpr unsigned long DARWIN_FIOCLEX = 0x20006601;
constexpr unsigned long DARWIN_FIONCLEX = 0x20006602;
constexpr unsigned long DARWIN_FIONREAD = 0x4004667f;
constexpr unsigned long DARWIN_FIONBIO = 0x8004667e;
constexpr unsigned long DARWIN_FIOASYNC = 0x8004667d;
constexpr unsigned long DARWIN_FIOSETOWN = 0x8004667c;
constexpr unsigned long DARWIN_FIOGETOWN = 0x4004667b;
constexpr unsigned long DARWIN_FIODTYPE = 0x4004667a;
constexpr unsigned long DARWIN_TIOCMODG = 0x40047403;
constexpr unsigned long DARWIN_TIOCMODS = 0x80047404;
constexpr unsigned long DARWIN_TIOCEXCL = 0x2000740d;
constexpr unsigned long DARWIN_TIOCNXCL = 0x2000740e;
constexpr unsigned long DARWIN_TIOCFLUSH = 0x80047410;
constexpr unsigned long DARWIN_TIOCGETA = 0x40487413;
constexpr unsigned long DARWIN_TIOCSETA = 0x80487414;
constexpr unsigned long DARWIN_TIOCSETAW = 0x80487415;
constexpr unsigned long DARWIN_TIOCSETAF = 0x80487416;
constexpr unsigned long DARWIN_TIOCGETD = 0x4004741a;
constexpr unsigned long DARWIN_TIOCSETD = 0x8004741b;
constexpr unsigned long DARWIN_TIOCIXON = 0x20007481;
constexpr unsigned long DARWIN_TIOCIXOFF = 0x20007480;
constexpr unsigned long DARWIN_TIOCSBRK = 0x2000747b;
constexpr unsigned long DARWIN_TIOCCBRK = 0x2000747a;
constexpr unsigned long DARWIN_TIOCSDTR = 0x20007479;
constexpr unsigned long DARWIN_TIOCCDTR = 0x20007478;
constexpr unsigned long DARWIN_TIOCGPGRP = 0x40047477;
constexpr unsigned long DARWIN_TIOCSPGRP = 0x80047476;
constexpr unsigned long DARWIN_TIOCOUTQ = 0x40047473;
constexpr unsigned long DARWIN_TIOCSTI = 0x80017472;
constexpr unsigned long DARWIN_TIOCNOTTY = 0x20007471;
constexpr unsigned long DARWIN_TIOCPKT = 0x80047470;
constexpr unsigned long DARWIN_TIOCSTOP = 0x2000746f;
constexpr unsigned long DARWIN_TIOCSTART = 0x2000746e;
constexpr unsigned long DARWIN_TIOCMSET = 0x8004746d;
constexpr unsigned long DARWIN_TIOCMBIS = 0x8004746c;
constexpr unsigned long DARWIN_TIOCMBIC = 0x8004746b;
constexpr unsigned long DARWIN_TIOCMGET = 0x4004746a;
constexpr unsigned long DARWIN_TIOCGWINSZ = 0x40087468;
constexpr unsigned long DARWIN_TIOCSWINSZ = 0x80087467;
constexpr unsigned long DARWIN_TIOCSCTTY = 0x20007461;
constexpr unsigned long DARWIN_TIOCSIG = 0x2000745f;
constexpr unsigned long DARWIN_TIOCDRAIN = 0x2000745e;
constexpr unsigned long DARWIN_TIOCPTYGRANT = 0x20007454;
constexpr unsigned long DARWIN_TIOCPTYGNAME = 0x40807453;
constexpr unsigned long DARWIN_TIOCPTYUNLK = 0x20007452;

struct darwin_termios {
    uint64_t c_iflag, c_oflag, c_cflag, c_lflag;
    uint8_t c_cc[DARWIN_NCCS];
    uint64_t c_ispeed, c_ospeed;
};
