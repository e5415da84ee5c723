# Ending
exit  wrap
_exit  forward
_Exit  forward
atexit  wrap
__cxa_atexit  wrap
__cxa_finalize  wrap
__cxa_finalize_ranges  wrap
quick_exit  forward
at_quick_exit  forward

# The environment
getenv  wrap
setenv  wrap
putenv  wrap
unsetenv  wrap

# Starting
fork  wrap
vfork  wrap
pthread_atfork  wrap

# Identity
getpid  forward
getppid  forward
getuid  forward
geteuid  forward
getgid  forward
getegid  forward
