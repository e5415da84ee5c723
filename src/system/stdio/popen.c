// Streams to and from a shell command.
#include "system/process/environment.h"
#include "system/process/process.h"
#include "system/process/spawn.h"
#include "system/stdio/stream.h"

#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// Returns 0 or a Darwin error number.
static int start_shell(pid_t *child, const char *command, int end, bool is_its_input,
                       bool is_its_output) {
    struct file_actions *actions;
    int error = darwin_posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    if (is_its_input)
        error = darwin_posix_spawn_file_actions_adddup2(&actions, end, STDIN_FILENO);
    if (!error && is_its_output)
        error = darwin_posix_spawn_file_actions_adddup2(&actions, end, STDOUT_FILENO);
    const char *argv[] = {"sh", "-c", command, nullptr};
    if (!error)
        error = darwin_posix_spawn(child, "/bin/sh", &actions, nullptr, (char **)argv,
                                   program_environment());
    darwin_posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Both ends close on exec, so that no other command keeps this one's pipe open.
darwin_FILE *darwin_popen(const char *command, const char *mode) {
    bool is_two_way = strcmp(mode, "r+") == 0, writes = strcmp(mode, "w") == 0;
    if (!is_two_way && !writes && strcmp(mode, "r") != 0) {
        errno = DARWIN_EINVAL;
        return nullptr;
    }
    int ends[2];
    if (darwin_result(is_two_way ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                                 : pipe2(ends, O_CLOEXEC)) != 0)
        return nullptr;
    int ours = ends[writes], theirs = ends[!writes];
    darwin_FILE *stream = darwin_fdopen(ours, mode);
    int error =
        stream ? start_shell(&stream->_extra->child, command, theirs, writes || is_two_way, !writes)
               : errno;
    close(theirs);
    if (!error) {
        stream_orient(stream, -1);
        return stream;
    }
    if (stream)
        darwin_fclose(stream);
    else
        close(ours);
    errno = error;
    return nullptr;
}

int darwin_pclose(darwin_FILE *stream) {
    pid_t child = stream ? stream->_extra->child : 0;
    if (child == 0)
        return darwin_fail(DARWIN_ECHILD);
    darwin_fclose(stream);
    int status;
    return TEMP_FAILURE_RETRY(darwin_waitpid(child, &status, 0)) < 0 ? -1 : status;
}
