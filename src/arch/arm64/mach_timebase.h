// Nanoseconds per tick of Mach time, as a fraction. Apple's processors count at 24 MHz.
#pragma once

enum { MACH_TIMEBASE_NUMERATOR = 125, MACH_TIMEBASE_DENOMINATOR = 3 };
