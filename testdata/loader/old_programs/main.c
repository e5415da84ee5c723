#include <stdio.h>
#include <stdlib.h>

void speak();

int main(int argc, char **argv) {
    puts(argv[1]);
    puts(getenv("A"));
    speak();
    return 3;
}
