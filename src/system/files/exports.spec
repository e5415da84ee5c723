# Opening and controlling
open  optional:2
open$NOCANCEL  optional:2
fcntl  optional:2
fcntl$NOCANCEL  optional:2
openat  optional:3
openat$NOCANCEL  optional:3
creat  wrap
creat$NOCANCEL  wrap
lockf  wrap
lockf$NOCANCEL  wrap
flock  errno

# Reading and writing
read  wrap
read$NOCANCEL  wrap
readv  wrap
readv$NOCANCEL  wrap
pread  wrap
pread$NOCANCEL  wrap
preadv  wrap
preadv$NOCANCEL  wrap
write  wrap
write$NOCANCEL  wrap
writev  wrap
writev$NOCANCEL  wrap
pwrite  wrap
pwrite$NOCANCEL  wrap
pwritev  wrap
pwritev$NOCANCEL  wrap
lseek  wrap
truncate  wrap
fsync_volume_np  wrap
sync_volume_np  wrap
ftruncate  errno
fsync  errno
fsync$NOCANCEL  errno
fdatasync  errno
sync  forward

# Metadata. On x86_64 the plain names are for programs built with 32-bit inode numbers.
stat$INODE64  wrap  @x86_64
stat  wrap  @arm64
stat  wrap  legacy_stat  @x86_64
stat64  wrap  darwin_stat
lstat$INODE64  wrap  @x86_64
lstat  wrap  @arm64
lstat  wrap  legacy_lstat  @x86_64
lstat64  wrap  darwin_lstat
fstat$INODE64  wrap  @x86_64
fstat  wrap  @arm64
fstat  wrap  legacy_fstat  @x86_64
fstat64  wrap  darwin_fstat
fstatat$INODE64  wrap  @x86_64
fstatat  wrap  @arm64
fstatat  wrap  legacy_fstatat  @x86_64
fstatat64  wrap  darwin_fstatat
access  wrap
faccessat  wrap
chmod  wrap
lchmod  wrap
fchmod  wrap
fchmodat  wrap
chown  wrap
lchown  wrap
fchown  wrap
fchownat  wrap
chflags  wrap
lchflags  wrap
fchflags  wrap
utime  wrap
utimes  wrap
lutimes  wrap
futimes  wrap
futimens  wrap
utimensat  wrap
umask  forward

# Names
mkdir  wrap
mkdirat  wrap
mkpath_np  wrap
mkpathat_np  wrap
mknod  wrap
mknodat  wrap
mkfifo  wrap
mkfifoat  wrap
unlink  wrap
unlinkat  wrap
rmdir  wrap
link  wrap
linkat  wrap
rename  wrap
renameat  wrap
renamex_np  wrap
renameatx_np  wrap
symlink  wrap
symlinkat  wrap
readlink  wrap
readlinkat  wrap
freadlink  wrap
chdir  wrap
getcwd  wrap
getwd  wrap
realpath  wrap
realpath$DARWIN_EXTSN  wrap
fchdir  errno
chroot  errno
mktemp  wrap
mkstemp  wrap
mkstemps  wrap
mkostemp  wrap
mkostemps  wrap
mkstempsat_np  wrap
mkostempsat_np  wrap
mkdtemp  wrap
mkdtempat_np  wrap

# Directories
opendir$INODE64  wrap  @x86_64
opendir  wrap
__opendir2$INODE64  wrap  @x86_64
__opendir2  wrap
fdopendir$INODE64  wrap  @x86_64
fdopendir  wrap
closedir  wrap
dirfd  wrap
readdir$INODE64  wrap  @x86_64
readdir  wrap  @arm64
readdir  wrap  legacy_readdir  @x86_64
readdir_r$INODE64  wrap  @x86_64
readdir_r  wrap  @arm64
readdir_r  wrap  legacy_readdir_r  @x86_64
telldir$INODE64  wrap  @x86_64
telldir  wrap
seekdir$INODE64  wrap  @x86_64
seekdir  wrap
rewinddir$INODE64  wrap  @x86_64
rewinddir  wrap
scandir$INODE64  wrap  @x86_64
scandir  wrap  @arm64
scandir  wrap  legacy_scandir  @x86_64
scandir_b$INODE64  wrap  @x86_64
scandir_b  wrap  @arm64
alphasort$INODE64  wrap  @x86_64
alphasort  wrap  @arm64
alphasort  wrap  legacy_alphasort  @x86_64
__getdirentries64  wrap
getdirentries  wrap  legacy_getdirentries  @x86_64

# Volumes
statfs$INODE64  wrap  @x86_64
statfs  wrap  @arm64
statfs  wrap  legacy_statfs  @x86_64
statfs64  wrap  darwin_statfs
fstatfs$INODE64  wrap  @x86_64
fstatfs  wrap  @arm64
fstatfs  wrap  legacy_fstatfs  @x86_64
fstatfs64  wrap  darwin_fstatfs
getfsstat$INODE64  wrap  @x86_64
getfsstat  wrap  @arm64
getfsstat  wrap  legacy_getfsstat  @x86_64
getfsstat64  wrap  darwin_getfsstat
getmntinfo$INODE64  wrap  @x86_64
getmntinfo  wrap  @arm64
getmntinfo64  wrap  darwin_getmntinfo
getmntinfo_r_np$INODE64  wrap  @x86_64
getmntinfo_r_np  wrap  @arm64
statvfs  wrap
fstatvfs  wrap
pathconf  wrap
fpathconf  wrap
getfsent  forward
getfsspec  forward
getfsfile  forward
setfsent  forward
endfsent  forward
fsctl  fails
ffsctl  fails
exchangedata  fails  unsupported_on_volume
searchfs  fails  unsupported_on_volume

# Modes and flags as text
strmode  wrap
setmode  wrap
getmode  wrap
fflagstostr  wrap
strtofflags  wrap

# Asynchronous I/O
aio_read  wrap
aio_write  wrap
aio_fsync  wrap
lio_listio  wrap
aio_error  wrap
aio_return  wrap
aio_suspend  wrap
aio_suspend$NOCANCEL  wrap
aio_cancel  wrap
