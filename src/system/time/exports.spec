# Clocks and timers
clock_gettime  wrap
clock_gettime_nsec_np  wrap
clock_getres  wrap
clock_settime  wrap
timespec_get  wrap
time  wrap
gettimeofday  wrap
settimeofday  wrap
adjtime  wrap
ftime  wrap
times  wrap
getitimer  wrap
setitimer  wrap
nanosleep  wrap
nanosleep$NOCANCEL  wrap
sleep  wrap
sleep$NOCANCEL  wrap
clock  forward
alarm  forward
ualarm  forward
usleep  wrap
usleep$NOCANCEL  wrap

# The calendar
localtime  wrap
localtime_r  wrap
gmtime  wrap
gmtime_r  wrap
mktime  wrap
timelocal  wrap
timegm  wrap
time2posix  wrap
asctime  wrap
asctime_r  wrap
ctime  wrap
ctime_r  wrap
strftime  wrap
strftime_l  wrap
wcsftime  wrap
wcsftime_l  wrap
strptime  wrap
strptime_l  wrap
posix2time  wrap  darwin_time2posix
difftime  forward
tzset  forward
getdate  forward
tzname  data  tzname
timezone  data  timezone
daylight  data  daylight
getdate_err  data  getdate_err
