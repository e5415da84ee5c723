#include <stdio.h>

__attribute__((used, section("__DATA,__objc_imageinfo"))) static int image_info[2] = {0, 64};
__attribute__((constructor)) static void start() { puts("constructor"); }
