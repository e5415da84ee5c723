// Data and I/O channels.
#include "waiting.h"

static dispatch_semaphore_t done;

static dispatch_data_t data_of(const char *text) {
    return dispatch_data_create(text, strlen(text), nullptr, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
}

static void expect_bytes(dispatch_data_t data, const char *expected) {
    const void *bytes;
    size_t size;
    dispatch_data_t map = dispatch_data_create_map(data, &bytes, &size);
    CHECK(size == strlen(expected) && memcmp(bytes, expected, size) == 0);
    dispatch_release(map);
}

static void pieces() {
    dispatch_data_t first = dispatch_data_create("abc", 3, nullptr, ^{
        dispatch_semaphore_signal(done);
    });
    dispatch_data_t second =
        dispatch_data_create(strdup("defg"), 4, nullptr, DISPATCH_DATA_DESTRUCTOR_FREE);
    dispatch_data_t joined = dispatch_data_create_concat(first, second);
    dispatch_data_t middle = dispatch_data_create_subrange(joined, 2, 3);
    size_t start;
    expect_bytes(dispatch_data_copy_region(joined, 5, &start), "defg");
    CHECK(start == 3 && dispatch_data_create_subrange(joined, 7, 1) == dispatch_data_empty);
    dispatch_release(first);
    dispatch_release(second);
    dispatch_release(joined);
    expect_bytes(middle, "cde");
    CHECK(!dispatch_data_apply(
        middle, ^bool(dispatch_data_t region, size_t offset, const void *bytes, size_t size) {
            expect_bytes(region, offset ? "de" : "c");
            return offset == 0;
        }));
    CHECK(dispatch_semaphore_wait(done, DISPATCH_TIME_NOW) != 0);
    dispatch_release(middle);
    AWAIT(done);
}

static void file_channel() {
    dispatch_io_t channel = dispatch_io_create(
        DISPATCH_IO_RANDOM, open("file", O_RDWR | O_CREAT, 0600), GLOBAL_QUEUE, ^(int error) {
            CHECK_EQUAL(error, 0);
            dispatch_semaphore_signal(done);
        });
    __block dispatch_data_t gathered = dispatch_data_empty;
    dispatch_io_write(channel, 0, data_of("0123456789"), GLOBAL_QUEUE,
                      ^(bool last, dispatch_data_t left, int error) {
                          CHECK(last && !left && !error);
                      });
    dispatch_io_barrier(channel, ^{
                        });
    dispatch_io_set_high_water(channel, 3);
    dispatch_io_read(channel, 2, SIZE_MAX, GLOBAL_QUEUE,
                     ^(bool last, dispatch_data_t data, int error) {
                         CHECK(!error && dispatch_data_get_size(data) <= 3 &&
                               last == (data == dispatch_data_empty));
                         gathered = dispatch_data_create_concat(gathered, data);
                     });
    dispatch_io_close(channel, 0);
    AWAIT(done);
    expect_bytes(gathered, "23456789");
    dispatch_release(channel);
}

static void streams() {
    int ends[2];
    pipe(ends);
    dispatch_read(ends[0], SIZE_MAX, GLOBAL_QUEUE, ^(dispatch_data_t data, int error) {
        expect_bytes(data, "hello");
        dispatch_semaphore_signal(done);
    });
    dispatch_write(ends[1], data_of("hello"), GLOBAL_QUEUE, ^(dispatch_data_t left, int error) {
        CHECK(!left && !error);
    });
    AWAIT(done);

    dispatch_io_t channel = dispatch_io_create(DISPATCH_IO_STREAM, ends[0], GLOBAL_QUEUE,
                                               ^(int error){
                                               });
    dispatch_io_read(channel, 0, 1, GLOBAL_QUEUE, ^(bool last, dispatch_data_t data, int error) {
        CHECK(last && error == ECANCELED);
        dispatch_semaphore_signal(done);
    });
    dispatch_io_close(channel, DISPATCH_IO_STOP);
    AWAIT(done);
    dispatch_release(channel);

    // Only the interval can make it report less than was asked for.
    channel = dispatch_io_create(DISPATCH_IO_STREAM, ends[0], GLOBAL_QUEUE,
                                 ^(int error){
                                 });
    dispatch_io_set_interval(channel, NSEC_PER_MSEC, DISPATCH_IO_STRICT_INTERVAL);
    write(ends[1], "x", 1);
    dispatch_io_read(channel, 0, 100, GLOBAL_QUEUE, ^(bool last, dispatch_data_t data, int error) {
        if (!last && dispatch_data_get_size(data) == 1)
            dispatch_semaphore_signal(done);
    });
    AWAIT(done);
    dispatch_release(channel);
}

static void derived_channels() {
    dispatch_io_t parent =
        dispatch_io_create_with_path(DISPATCH_IO_STREAM, realpath("file", (char[1024]){}), O_RDONLY,
                                     0, GLOBAL_QUEUE, ^(int error) {
                                         dispatch_semaphore_signal(done);
                                     });
    dispatch_io_t child = dispatch_io_create_with_io(DISPATCH_IO_RANDOM, parent, GLOBAL_QUEUE,
                                                     ^(int error){
                                                     });
    int fd = dispatch_io_get_descriptor(child);
    __block bool was_read = false;
    dispatch_release(parent);
    dispatch_io_read(child, 4, 2, GLOBAL_QUEUE, ^(bool last, dispatch_data_t data, int error) {
        expect_bytes(data, "45");
        was_read = last;
    });
    dispatch_release(child);
    AWAIT(done);
    CHECK(was_read);
    CHECK_FAILS(fcntl(fd, F_GETFD), EBADF);

    dispatch_release(dispatch_io_create_with_path(DISPATCH_IO_STREAM, "/absent/file", O_RDONLY, 0,
                                                  GLOBAL_QUEUE, ^(int error) {
                                                      CHECK_EQUAL(error, ENOENT);
                                                      dispatch_semaphore_signal(done);
                                                  }));
    AWAIT(done);
}

int main() {
    done = dispatch_semaphore_create(0);
    pieces();
    file_channel();
    derived_channels();
    streams();
}
