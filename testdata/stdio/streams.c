#include <check.h>
#include <fcntl.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

static char text[64];

static long size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

static FILE *file_holding(const char *contents, const char *mode) {
    FILE *stream = fopen("file", "w");
    CHECK(fputs(contents, stream) >= 0 && fclose(stream) == 0);
    return fopen("file", mode);
}

static void opening() {
    CHECK(!fopen("missing", "r") && errno == ENOENT);
    CHECK(!fopen("file", "z") && errno == EINVAL);
    CHECK(!file_holding("abc", "wx") && errno == EEXIST);
    FILE *stream = fopen("file", "ae");
    CHECK_EQUAL(ftell(stream), 3);
    CHECK_EQUAL(fcntl(fileno(stream), F_GETFD), FD_CLOEXEC);
    CHECK(!fdopen(fileno(stream), "r") && errno == EINVAL);
    CHECK_FAILS(getc(stream), EBADF);
    CHECK(ferror_unlocked(stream) && !feof_unlocked(stream));
    int descriptor = fileno_unlocked(stream);
    fputs("d", stream);
    CHECK(freopen("file", "r", stream) == stream && fileno(stream) == descriptor);
    CHECK_STRING(fgets(text, sizeof text, stream), "abcd");
    CHECK(freopen(nullptr, "rb", stream) && getc(stream) == 'a');
    CHECK(!freopen("missing", "r", stream) && errno == ENOENT);
    CHECK_FAILS(fclose(stream), EBADF);
    CHECK_FAILS(fcntl(descriptor, F_GETFD), EBADF);
}

static void buffering() {
    FILE *stream = fopen("file", "w");
    putc_unlocked('a', stream);
    CHECK(size_of("file") == 0 && stream->_p - stream->_bf._base == 1);
    CHECK(setlinebuf(stream) == 0 && size_of("file") == 1);
    fputs("b\nc", stream);
    putc_unlocked('d', stream);
    CHECK_EQUAL(size_of("file"), 3);
    putc_unlocked('\n', stream);
    CHECK_EQUAL(size_of("file"), 6);
    fputs("prompt", stream);
    FILE *unbuffered = fopen("file", "r");
    CHECK_EQUAL(setvbuf(unbuffered, nullptr, _IONBF, 0), 0);
    CHECK(getc(unbuffered) == 'a' && size_of("file") == 12);
    fputs("dropped", stream);
    CHECK(fpurge(stream) == 0 && fputs("!", stream) == 1 && fflush(nullptr) == 0);
    CHECK_EQUAL(size_of("file"), 13);
}

static int refusal;

static int write_unless_refusing(void *cookie, const char *bytes, int size) {
    errno = refusal;
    if (refusal)
        return -1;
    strncat(cookie, bytes, size);
    return size;
}

// What arrives once a line-buffered file works again.
static const char *written_despite(int error) {
    *text = '\0';
    FILE *stream = fwopen(text, write_unless_refusing);
    refusal = error;
    CHECK(setlinebuf(stream) == 0 && fputs("accepted ", stream) > 0);
    CHECK_FAILS(fputs("refused\n", stream), error);
    refusal = 0;
    CHECK(fputs("later", stream) > 0 && fclose(stream) == 0);
    return text;
}

static void failed_writes() {
    FILE *stream = fopen("/dev/full", "w");
    CHECK_EQUAL(fputs("x", stream), 1);
    CHECK_FAILS(fflush(stream), ENOSPC);
    CHECK(fflush(stream) == 0 && ferror(stream) && fputs("y", stream) == 1);
    CHECK_FAILS(fclose(stream), ENOSPC);
    CHECK_STRING(written_despite(ENOSPC), "later");
    CHECK_STRING(written_despite(EAGAIN), "accepted later");
}

static void reading() {
    FILE *stream = file_holding("one\ntwo\nthree", "r");
    CHECK(getc_unlocked(stream) == 'o' && stream->_r == 12);
    CHECK(fflush(stream) == 0 && lseek(fileno(stream), 0, SEEK_CUR) == 1);
    for (const char *pushed = "gnol yrev"; *pushed; pushed++)
        CHECK_EQUAL(ungetc(*pushed, stream), *pushed);
    CHECK(stream->_ub._base && stream->_r == 9);
    char *line = nullptr;
    size_t size;
    CHECK_EQUAL(getline(&line, &size, stream), 12);
    CHECK_STRING(line, "very longne\n");
    CHECK(memcmp(fgetln(stream, &size), "two\n", 4) == 0 && size == 4);
    CHECK(fread(text, 2, 4, stream) == 2 && feof(stream));
    // The end of the file stays until it is cleared.
    FILE *appender = fopen("file", "a");
    CHECK(putw(7, appender) == 0 && fclose(appender) == 0);
    CHECK_EQUAL(getc(stream), EOF);
    clearerr(stream);
    CHECK_EQUAL(getw(stream), 7);
    CHECK_FAILS(fseek(stream, -1, SEEK_SET), EINVAL);

    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], "ab", 2) == 2 &&
          fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0);
    stream = fdopen(ends[0], "r");
    CHECK(getc(stream) == 'a' && fflush(stream) == 0);
    CHECK_FAILS(fseek(stream, 0, SEEK_SET), ESPIPE);
    CHECK_EQUAL(getc(stream), 'b');
    CHECK_FAILS(getc(stream), EAGAIN);
}

static int write_one_byte(void *cookie, const char *bytes, int size) {
    CHECK(size > 0);
    strncat(cookie, bytes, 1);
    return 1;
}

static void memory() {
    *text = '\0';
    FILE *stream = fwopen(text, write_one_byte);
    CHECK(fprintf(stream, "%d", 123) == 3 && fileno(stream) == -1 && fclose(stream) == 0);
    CHECK_STRING(text, "123");
    stream = fmemopen(text, 6, "a+");
    CHECK(ftell(stream) == 3 && fwrite("45678", 1, 5, stream) == 3 && ferror(stream));
    CHECK(fseek(stream, -2, SEEK_END) == 0 && getc(stream) == '5');
    CHECK_FAILS(fseek(stream, 7, SEEK_SET), EINVAL);
    CHECK(!fmemopen(text, 0, "r") && errno == EINVAL);

    char *grown;
    size_t length;
    stream = open_memstream(&grown, &length);
    CHECK(fflush(stream) == 0 && length == 0 && *grown == '\0');
    CHECK(fprintf(stream, "%3000s", "x") == 3000 && fseek(stream, 2, SEEK_CUR) == 0);
    CHECK(putc('y', stream) == 'y' && fclose(stream) == 0 && length == 3003);
    CHECK(memcmp(grown + 2999, "x\0\0y", 5) == 0);
}

static void wide() {
    CHECK(setlocale(LC_CTYPE, "UTF-8"));
    FILE *stream = tmpfile();
    CHECK_EQUAL(fwide(stream, 0), 0);
    CHECK(fwprintf(stream, L"é%d\n", 1) == 3 && fputws(L"€ 2\nz", stream) >= 0);
    CHECK(fwide(stream, -1) > 0 && ftell(stream) == 11);
    rewind(stream); // NOLINT(bugprone-unsafe-functions): it is under test
    wchar_t line[8], *grown;
    size_t length;
    int number;
    CHECK(fgetwc(stream) == L'é' && ungetwc(L'😀', stream) == L'😀');
    CHECK(wcscmp(fgetws(line, 8, stream), L"😀1\n") == 0);
    CHECK(fwscanf(stream, L"€%d ", &number) == 1 && number == 2);
    CHECK(*fgetwln(stream, &length) == 'z' && length == 1);
    CHECK_FAILS(fgetwc(file_holding("\xe2\x82", "r")), EILSEQ);
    stream = open_wmemstream(&grown, &length);
    CHECK(fputws(L"a€", stream) >= 0 && ftell(stream) == 2 && fclose(stream) == 0);
    CHECK(length == 2 && wcscmp(grown, L"a€") == 0);
}

static void names() {
    CHECK_EQUAL(mkdir("folder", 0700), 0);
    char *name = tempnam("folder", "mine");
    CHECK(strncmp(name, "folder/mine", 11) == 0 && size_of(name) == -1);
    CHECK(strncmp(tmpnam(nullptr), P_tmpdir "tmp.", 13) == 0);
    CHECK(fclose(fopen(name, "w")) == 0);
    CHECK_FAILS(remove("folder"), ENOTEMPTY);
    CHECK(remove(name) == 0 && remove("folder") == 0);
}

int main() {
    opening();
    buffering();
    failed_writes();
    reading();
    memory();
    wide();
    names();
}
