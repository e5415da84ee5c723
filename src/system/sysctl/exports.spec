sysctl  wrap
__sysctl  wrap  darwin_sysctl
sysctlbyname  wrap
sysctlnametomib  wrap
uname  wrap
sysconf  wrap
confstr  wrap
getloadavg  forward
gethostid  wrap
gethostuuid  wrap

_availability_version_check  wrap
__isPlatformVersionAtLeast  wrap
__isOSVersionAtLeast  wrap

proc_libversion  wrap
proc_listallpids  wrap
proc_listchildpids  wrap
proc_listpgrppids  wrap
proc_listpids  wrap
proc_name  wrap
proc_pid_rusage  wrap
proc_pidfdinfo  wrap
proc_pidinfo  wrap
proc_pidpath  wrap
proc_regionfilename  wrap
