ioctl  optional:2
isatty  wrap
ttyname  forward
ttyname_r  forward
ctermid  forward
ctermid_r  forward  ctermid
devname  wrap
devname_r  wrap

tcgetattr  wrap
tcsetattr  wrap
tcflush  wrap
tcflow  wrap
cfgetispeed  wrap
cfgetospeed  wrap
cfsetispeed  wrap
cfsetospeed  wrap
cfsetspeed  wrap
cfmakeraw  wrap
tcdrain  errno
tcdrain$NOCANCEL  errno
tcsendbreak  errno
tcgetpgrp  errno
tcsetpgrp  errno
tcgetsid  errno

posix_openpt  wrap
ptsname_r  wrap
openpty  wrap
forkpty  wrap
login_tty  wrap
grantpt  errno
unlockpt  errno
ptsname  forward

readpassphrase  wrap
getpass  wrap
