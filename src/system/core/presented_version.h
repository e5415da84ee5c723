// The version of macOS that we present.
#pragma once

#define PRESENTED_PRODUCT_VERSION "15.5"
#define PRESENTED_BUILD "24F74"
#define PRESENTED_KERNEL_RELEASE "24.5.0"
enum { PRESENTED_MAJOR = 15, PRESENTED_MINOR = 5, PRESENTED_PATCH = 0 };
