# Streams
__sF  data
__stdinp  data
__stdoutp  data
__stderrp  data
fopen  wrap
fopen$DARWIN_EXTSN  wrap
fdopen  wrap
fdopen$DARWIN_EXTSN  wrap
freopen  wrap
funopen  wrap
fclose  wrap
__sread  wrap
__swrite  wrap
__sseek  wrap
__sclose  wrap
flockfile  wrap
ftrylockfile  wrap
funlockfile  wrap
feof  wrap
feof_unlocked  wrap  darwin_feof
ferror  wrap
ferror_unlocked  wrap  darwin_ferror
fileno  wrap
fileno_unlocked  wrap  darwin_fileno
clearerr  wrap
clearerr_unlocked  wrap  darwin_clearerr

# Buffers and positions
fflush  wrap
fpurge  wrap
setvbuf  wrap
setbuf  wrap
setbuffer  wrap
setlinebuf  wrap
fseeko  wrap
ftello  wrap
rewind  wrap
fgetpos  wrap
fsetpos  wrap
fseek  wrap  darwin_fseeko
ftell  wrap  darwin_ftello

# Bytes
__srefill  wrap
__srget  wrap
fgetc  wrap
getc  wrap  darwin_fgetc
getchar  wrap
getc_unlocked  wrap
getchar_unlocked  wrap
fread  wrap
getw  wrap
fgets  wrap
gets  wrap
getdelim  wrap
getline  wrap
fgetln  wrap
ungetc  wrap
__swsetup  wrap
__swbuf  wrap
fputc  wrap
putc  wrap  darwin_fputc
putchar  wrap
putc_unlocked  wrap
putchar_unlocked  wrap
fwrite  wrap
putw  wrap
fputs  wrap
puts  wrap

# Formatted output
printf  variadic:1
printf_l  variadic:2
vprintf  wrap
vprintf_l  wrap
fprintf  variadic:2
fprintf_l  variadic:3
vfprintf  wrap
vfprintf_l  wrap
sprintf  variadic:2
sprintf_l  variadic:3
vsprintf  wrap
vsprintf_l  wrap
snprintf  variadic:3
snprintf_l  variadic:4
vsnprintf  wrap
vsnprintf_l  wrap
asprintf  variadic:2
asprintf_l  variadic:3
vasprintf  wrap
vasprintf_l  wrap
dprintf  variadic:2
dprintf_l  variadic:3
vdprintf  wrap
vdprintf_l  wrap
__snprintf_chk  variadic:5  darwin___vsnprintf_chk
__sprintf_chk  variadic:4  darwin___vsprintf_chk
__vsnprintf_chk  wrap
__vsprintf_chk  wrap
fmtcheck  wrap
strfmon  variadic:3
strfmon_l  variadic:4

# Formatted input
scanf  variadic:1
scanf_l  variadic:2
vscanf  wrap
vscanf_l  wrap
fscanf  variadic:2
fscanf_l  variadic:3
vfscanf  wrap
vfscanf_l  wrap
sscanf  variadic:2
sscanf_l  variadic:3
vsscanf  wrap
vsscanf_l  wrap
__svfscanf  wrap  darwin_vfscanf

# Wide characters
fwide  wrap
fgetwc  wrap
fgetwc_l  wrap
getwchar  wrap
getwchar_l  wrap
ungetwc  wrap
ungetwc_l  wrap
fgetws  wrap
fgetws_l  wrap
fgetwln  wrap
fgetwln_l  wrap
fputwc  wrap
fputwc_l  wrap
putwchar  wrap
putwchar_l  wrap
fputws  wrap
fputws_l  wrap
getwc  wrap  darwin_fgetwc
getwc_l  wrap  darwin_fgetwc_l
putwc  wrap  darwin_fputwc
putwc_l  wrap  darwin_fputwc_l
wprintf  variadic:1
wprintf_l  variadic:2
vwprintf  wrap
vwprintf_l  wrap
fwprintf  variadic:2
fwprintf_l  variadic:3
vfwprintf  wrap
vfwprintf_l  wrap
swprintf  variadic:3
swprintf_l  variadic:4
vswprintf  wrap
vswprintf_l  wrap
wscanf  variadic:1
wscanf_l  variadic:2
vwscanf  wrap
vwscanf_l  wrap
fwscanf  variadic:2
fwscanf_l  variadic:3
vfwscanf  wrap
vfwscanf_l  wrap
swscanf  variadic:2
swscanf_l  variadic:3
vswscanf  wrap
vswscanf_l  wrap

# Other kinds of stream
popen  wrap
popen$DARWIN_EXTSN  wrap
pclose  wrap
fmemopen  wrap
open_memstream  wrap
open_wmemstream  wrap
tmpfile  wrap
tmpnam  wrap
tempnam  wrap
remove  wrap
