// Darwin's FILE. Programs inline getc_unlocked, putc_unlocked, feof and fileno through its fields.
// sdk: stdio.h
#pragma once

#include <stdint.h>

struct darwin___sbuf {
    unsigned char *_base;
    int _size;
};

struct darwin_FILE {
    unsigned char *_p; // the next byte to read or write
    int _r;            // bytes left to read
    int _w;            // room left to write; when line buffered, minus the bytes written
    short _flags;
    short _file;
    struct darwin___sbuf _bf;
    int _lbfsize; // minus the buffer's size when writing line buffered, or 0
    void *_cookie;
    int (*_close)(void *cookie);
    int (*_read)(void *cookie, char *bytes, int size);
    int64_t (*_seek)(void *cookie, int64_t offset, int whence);
    int (*_write)(void *cookie, const char *bytes, int size);
    struct darwin___sbuf _ub; // holds pushed-back bytes, at its end
    struct stream_extra *_extra;
    int _ur; // what _r was before reading moved to _ub
    unsigned char _ubuf[3];
    unsigned char _nbuf[1];   // the buffer of an unbuffered stream
    struct darwin___sbuf _lb; // the line that fgetln returned
    int _blksize;
    int64_t _offset; // of the underlying file
};

enum {
    DARWIN___SLBF = 0x0001, // line buffered
    DARWIN___SNBF = 0x0002, // unbuffered
    DARWIN___SRD = 0x0004,  // reading
    DARWIN___SWR = 0x0008,  // writing
    DARWIN___SRW = 0x0010,  // may switch between the two
    DARWIN___SEOF = 0x0020,
    DARWIN___SERR = 0x0040,
    DARWIN___SMBF = 0x0080, // _bf is from malloc
    DARWIN___SAPP = 0x0100, // appending
    DARWIN___SOPT = 0x0400, // a seek may stay inside the buffer
    DARWIN___SOFF = 0x1000, // _offset is right
};

enum {
    DARWIN__IOFBF = 0,
    DARWIN__IOLBF = 1,
    DARWIN__IONBF = 2,
    DARWIN_BUFSIZ = 1024,
    DARWIN_EOF = -1,
    DARWIN_L_tmpnam = 1024,
};
