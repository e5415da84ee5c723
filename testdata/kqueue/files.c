// The vnode filter, and the read and write filters on a regular file.
#include "events.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { ALL_NOTES = NOTE_DELETE | NOTE_WRITE | NOTE_EXTEND | NOTE_ATTRIB | NOTE_LINK | NOTE_RENAME };

#define CHECK_NOTES(action, notes) \
    do { \
        CHECK((action) >= 0); \
        CHECK_EQUAL(next_event(queue).fflags, notes); \
    } while (0)

static void check_file(int queue) {
    int file = open("file", O_RDWR | O_CREAT, 0644);
    ADD(queue, file, EVFILT_VNODE, EV_CLEAR, ALL_NOTES, 0);
    CHECK_NOTES(write(file, "abc", 3), NOTE_WRITE | NOTE_EXTEND);
    CHECK_NOTES(pwrite(file, "x", 1, 0), NOTE_WRITE);
    CHECK_NOTES(fchmod(file, 0600), NOTE_ATTRIB);
    CHECK_NOTES(rename("file", "moved"), NOTE_RENAME);
    CHECK_NOTES(link("moved", "other"), NOTE_LINK);
    ADD(queue, file, EVFILT_VNODE, 0, NOTE_DELETE, 0);
    write(file, "d", 1);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_NOTES(unlink("moved"), NOTE_DELETE);
}

static void check_directory(int queue) {
    mkdir("folder", 0755);
    ADD(queue, open("folder", O_RDONLY), EVFILT_VNODE, EV_CLEAR, NOTE_WRITE | NOTE_DELETE, 0);
    int file;
    CHECK_NOTES(file = open("folder/file", O_WRONLY | O_CREAT, 0644), NOTE_WRITE);
    write(file, "abc", 3);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_NOTES(unlink("folder/file"), NOTE_WRITE);
    CHECK_NOTES(rmdir("folder"), NOTE_DELETE);
}

static void check_regular_file(int queue) {
    int writer = open("log", O_WRONLY | O_CREAT, 0644), reader = open("log", O_RDONLY);
    ADD(queue, writer, EVFILT_WRITE, EV_ONESHOT, 0, 0);
    ADD(queue, reader, EVFILT_READ, 0, 0, 0);
    CHECK_EQUAL(count_events(queue), 1);
    write(writer, "abcde", 5);
    CHECK_EQUAL(next_event(queue).data, 5);
    lseek(reader, 3, SEEK_SET);
    CHECK_EQUAL(next_event(queue).data, 2);
    lseek(reader, 5, SEEK_SET);
    CHECK_EQUAL(count_events(queue), 0);
    CHECK_FAILS(change(queue, open(".", O_RDONLY), EVFILT_READ, EV_ADD, 0, 0), EINVAL);
}

int main() {
    check_file(kqueue());
    check_directory(kqueue());
    check_regular_file(kqueue());
}
