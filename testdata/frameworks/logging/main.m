#import <Foundation/Foundation.h>

int main(int argc, char **argv) {
    NSLog(@"%@ %d %.1f %@ %@ %s", @"na\u00efve", -3, 2.5, [NSObject new], nil, "end\n");
    if (argc > 1)
        [NSException raise:NSRangeException format:@"index %d", 9];
}
