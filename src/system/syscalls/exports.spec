syscall  variadic:1
__syscall  variadic:1  darwin_vsyscall
_get_cpu_capabilities  wrap
semaphore_timedwait_trap  wrap
semaphore_timedwait_signal_trap  wrap
