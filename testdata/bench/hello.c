#include <stdio.h>

int main() { return puts("hello") < 0; }
