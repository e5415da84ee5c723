#!/usr/bin/python3
"""Print a program with COUNT classes (10,000 by default) that uses one in a hundred, then exits.

Build it with this folder on the include path, and -lobjc, for either runtime.
"""

import sys

count = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
print('#include "root.h"')
for number in range(count):
    superclass = f"Widget{number - 1}" if number % 5 else "Root"
    print(f"""
@interface Widget{number} : {superclass} {{ long field{number}; }}
- (long)value;
- (long)only{number};
@end
@implementation Widget{number}
- (long)value {{ return [self only{number}]; }}
- (long)only{number} {{ return field{number} + 1; }}
@end""")

used = range(99, count, 100)
print("int main(void) {\n    long sum = 0;")
for number in used:
    print(f"    sum += [(Widget{number} *)[Widget{number} make] value];")
print(f"    return sum != {len(used)};\n}}")
