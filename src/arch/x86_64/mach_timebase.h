// Nanoseconds per tick of Mach time, as a fraction.
#pragma once

enum { MACH_TIMEBASE_NUMERATOR = 1, MACH_TIMEBASE_DENOMINATOR = 1 };
