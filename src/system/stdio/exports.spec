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
