# Darwin's memcpy is its memmove, and programs have come to depend on that.
memcpy  forward  memmove
__memcpy_chk  wrap  darwin___memmove_chk

memmove  forward
memset  forward
memcmp  forward
memchr  forward
memccpy  forward
bcmp  forward
bcopy  forward
bzero  forward
swab  forward
strlen  forward
strnlen  forward
strcpy  forward
strncpy  forward
stpcpy  forward
stpncpy  forward
strcat  forward
strncat  forward
strcmp  forward
strncmp  forward
strcasecmp  forward
strncasecmp  forward
strchr  forward
strchrnul  forward
strrchr  forward
index  forward
rindex  forward
strstr  forward
strcasestr  forward
strspn  forward
strcspn  forward
strpbrk  forward
strsep  forward
strtok  forward
strtok_r  forward
strdup  forward
strndup  forward
ffs  forward
ffsl  forward
ffsll  forward
__bzero  forward  bzero
strlcpy  wrap
strlcat  wrap
strnstr  wrap
memmem  wrap
memset_s  wrap
memset_pattern4  wrap
memset_pattern8  wrap
memset_pattern16  wrap
timingsafe_bcmp  wrap
fls  wrap
flsl  wrap
flsll  wrap  darwin_flsl
basename  wrap
basename_r  wrap
dirname  wrap
dirname_r  wrap
strerror  wrap
strerror_r  wrap
sys_errlist  data
sys_nerr  data

# Checks that the compiler adds
__memmove_chk  wrap
__memset_chk  wrap
__memccpy_chk  wrap
__stpcpy_chk  wrap
__strcpy_chk  wrap
__stpncpy_chk  wrap
__strncpy_chk  wrap
__strcat_chk  wrap
__strncat_chk  wrap
__strlcpy_chk  wrap
__strlcat_chk  wrap
__stack_chk_fail  wrap
__chkstk_darwin  wrap  arch_probe_stack
___chkstk_darwin  wrap  arch_probe_stack

# What libSystem's own parts call them
_platform_bzero  forward  bzero
_platform_memccpy  forward  memccpy
_platform_memchr  forward  memchr
_platform_memcmp  forward  memcmp
_platform_memmove  forward  memmove
_platform_memset  forward  memset
_platform_strchr  forward  strchr
_platform_strcmp  forward  strcmp
_platform_strcpy  forward  strcpy
_platform_strlen  forward  strlen
_platform_strncmp  forward  strncmp
_platform_strncpy  forward  strncpy
_platform_strnlen  forward  strnlen
_platform_strstr  forward  strstr
_platform_memset_pattern4  wrap  darwin_memset_pattern4
_platform_memset_pattern8  wrap  darwin_memset_pattern8
_platform_memset_pattern16  wrap  darwin_memset_pattern16
_platform_strlcat  wrap  darwin_strlcat
_platform_strlcpy  wrap  darwin_strlcpy
