// timer SECONDS COMMAND... ';' COMMAND... ';'
// Runs the commands in shuffled rounds, and prints each one's median nanoseconds, peak KiB and page
// faults.
#include "stopwatch.h"

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { MAX_COMMANDS = 8, MAX_VARIABLES = 4, LEAST_ROUNDS = 9, MAX_ROUNDS = 5000, FIGURES = 3 };

static struct command {
    char *variables[MAX_VARIABLES + 1], **words;
    long figures[FIGURES][MAX_ROUNDS];
} commands[MAX_COMMANDS];

static int parse(char **word) {
    int count = 0;
    for (; *word && count < MAX_COMMANDS; count++) {
        for (int i = 0; i < MAX_VARIABLES && **word != '/' && strchr(*word, '='); i++)
            commands[count].variables[i] = *word++;
        commands[count].words = word;
        while (strcmp(*word, ";") != 0)
            word++;
        *word++ = nullptr;
    }
    return count;
}

static void run(struct command *command, int round, const posix_spawn_file_actions_t *quiet) {
    pid_t child;
    int status;
    struct rusage usage;
    long start = nanoseconds();
    if (posix_spawn(&child, command->words[0], quiet, nullptr, command->words,
                    command->variables) ||
        wait4(child, &status, 0, &usage) != child || status)
        errx(1, "%s failed", command->words[0]);
    command->figures[0][round] = nanoseconds() - start;
    command->figures[1][round] = usage.ru_maxrss;
    command->figures[2][round] = usage.ru_minflt;
}

static int ascending(const void *left, const void *right) {
    return (*(const long *)left > *(const long *)right) -
           (*(const long *)left < *(const long *)right);
}

// A run is slowed by what the one before it did to the caches, so no command keeps its place.
static void run_round(int count, int round, const posix_spawn_file_actions_t *quiet) {
    int order[MAX_COMMANDS];
    for (int i = 0; i < count; i++) {
        int other = (int)(random() % (i + 1));
        order[i] = i == other ? i : order[other];
        order[other] = i;
    }
    for (int i = 0; i < count; i++)
        run(&commands[order[i]], round, quiet);
}

int main(int argc, char **argv) {
    int count = parse(argv + 2), rounds = 0;
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_adddup2(&quiet, open("/dev/null", O_WRONLY | O_CLOEXEC), 1);
    long end = nanoseconds() + (long)(atof(argv[1]) * 1e9);
    for (; rounds < LEAST_ROUNDS || (rounds < MAX_ROUNDS && nanoseconds() < end); rounds++)
        run_round(count, rounds, &quiet);
    for (int i = 0; i < count; i++) {
        for (int figure = 0; figure < FIGURES; figure++) {
            qsort(commands[i].figures[figure], rounds, sizeof(long), ascending);
            printf("%ld%c", commands[i].figures[figure][rounds / 2],
                   figure < FIGURES - 1 ? ' ' : '\n');
        }
    }
    return 0;
}
