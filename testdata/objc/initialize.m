// flags: -lobjc
#include "check.h"

#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static char order[128];
static pthread_t outsider;
static _Atomic bool parent_is_done;

@interface Parent : NSObject
@end
@interface Child : Parent
@end
@interface Unused : Parent
@end
@interface Plain : NSObject
@end

static void *use_child(void *unused) {
    [Child self];
    CHECK(parent_is_done);
    return unused;
}

@implementation Parent
+ (void)initialize {
    strcat(strcat(order, class_getName(self)), " ");
    if (self != [Parent class])
        return;
    [Child self];
    pthread_create(&outsider, nullptr, use_child, nullptr);
    usleep(50000);
    parent_is_done = true;
}
@end

@implementation Child
@end
@implementation Unused
@end
@implementation Plain
@end

static int status_of_child_using(const char *name) {
    int status;
    if (fork() == 0) {
        close(STDERR_FILENO);
        [objc_getClass(name) self];
        _exit(0);
    }
    wait(&status);
    return status;
}

int main() {
    CHECK_EQUAL(status_of_child_using("Plain"), 0);
    CHECK(objc_getClass("Child") && !*order);
    [Parent self];
    pthread_join(outsider, nullptr);
    CHECK_STRING(order, "Parent Child ");
    CHECK_EQUAL(status_of_child_using("Plain"), 0);
    int status = status_of_child_using("Unused");
    CHECK_EQUAL(WTERMSIG(status), SIGABRT);
}
