// libc++ comes from the shared cache.
#include <string>

int main() { return std::stoi("7") == 7 ? 0 : 1; }
