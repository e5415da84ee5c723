// What the tests use of CoreFoundation, for which the SDK has no headers.
#pragma once

#include <stdint.h>

typedef const void *CFTypeRef;
typedef long CFIndex;
typedef unsigned char Boolean;

typedef struct {
    CFIndex location, length;
} CFRange;

typedef struct {
    void *fields[6];
} CFCallBacks;

#define CFSTR(text) ((CFTypeRef)__builtin___CFStringMakeConstantString(text))

enum {
    kCFStringEncodingMacRoman = 0,
    kCFStringEncodingUTF16 = 0x100,
    kCFStringEncodingASCII = 0x600,
    kCFStringEncodingUTF8 = 0x08000100,
    kCFStringEncodingUTF16BE = 0x10000100,
    kCFStringEncodingUTF32LE = 0x1c000100,
};

enum { kCFNumberSInt8Type = 1, kCFNumberSInt64Type = 4, kCFNumberIntType = 9 };
enum { kCFNumberDoubleType = 13 };

extern const CFTypeRef kCFAllocatorNull, kCFBooleanTrue, kCFErrorDomainPOSIX, kCFLocaleCountryCode,
    kCFDateFormatterTimeZone;
extern const CFCallBacks kCFTypeArrayCallBacks, kCFCopyStringDictionaryKeyCallBacks,
    kCFTypeDictionaryValueCallBacks;
extern const double kCFAbsoluteTimeIntervalSince1970;

CFTypeRef CFRetain(CFTypeRef);
void CFRelease(CFTypeRef);
CFIndex CFGetRetainCount(CFTypeRef);
Boolean CFEqual(CFTypeRef, CFTypeRef);
unsigned long CFHash(CFTypeRef), CFGetTypeID(CFTypeRef), CFStringGetTypeID();

CFTypeRef CFStringCreateWithCString(CFTypeRef, const char *, uint32_t encoding);
CFTypeRef CFStringCreateWithBytes(CFTypeRef, const void *, CFIndex, uint32_t encoding, Boolean);
CFTypeRef CFStringCreateWithFormat(CFTypeRef, CFTypeRef options, CFTypeRef format, ...);
CFTypeRef CFStringCreateMutableCopy(CFTypeRef, CFIndex, CFTypeRef);
CFTypeRef CFStringCreateExternalRepresentation(CFTypeRef, CFTypeRef, uint32_t encoding, uint8_t);
CFIndex CFStringGetLength(CFTypeRef);
const char *CFStringGetCStringPtr(CFTypeRef, uint32_t encoding);
Boolean CFStringGetCString(CFTypeRef, char *, CFIndex, uint32_t encoding);
CFIndex CFStringGetBytes(CFTypeRef, CFRange, uint32_t encoding, uint8_t loss, Boolean, void *,
                         CFIndex, CFIndex *used);
CFIndex CFStringCompare(CFTypeRef, CFTypeRef, unsigned long options);
CFRange CFStringFind(CFTypeRef, CFTypeRef, unsigned long options);
void CFStringAppend(CFTypeRef, CFTypeRef), CFStringDelete(CFTypeRef, CFRange);
void CFStringUppercase(CFTypeRef, CFTypeRef locale), CFStringLowercase(CFTypeRef, CFTypeRef locale);
void CFStringNormalize(CFTypeRef, CFIndex form);

CFTypeRef CFDataCreate(CFTypeRef, const void *, CFIndex), CFDataCreateMutable(CFTypeRef, CFIndex);
void CFDataAppendBytes(CFTypeRef, const void *, CFIndex), CFDataDeleteBytes(CFTypeRef, CFRange);
CFIndex CFDataGetLength(CFTypeRef);
const uint8_t *CFDataGetBytePtr(CFTypeRef);

CFTypeRef CFNumberCreate(CFTypeRef, CFIndex type, const void *);
Boolean CFNumberGetValue(CFTypeRef, CFIndex type, void *), CFBooleanGetValue(CFTypeRef);

CFTypeRef CFArrayCreate(CFTypeRef, const void **values, CFIndex, const CFCallBacks *);
CFTypeRef CFArrayCreateMutable(CFTypeRef, CFIndex, const CFCallBacks *);
CFTypeRef CFArrayCreateCopy(CFTypeRef, CFTypeRef), CFArrayGetValueAtIndex(CFTypeRef, CFIndex);
CFIndex CFArrayGetCount(CFTypeRef);
void CFArrayAppendValue(CFTypeRef, CFTypeRef), CFArrayRemoveValueAtIndex(CFTypeRef, CFIndex);
void CFArraySetValueAtIndex(CFTypeRef, CFIndex, CFTypeRef);
void CFArrayInsertValueAtIndex(CFTypeRef, CFIndex, CFTypeRef);

CFTypeRef CFDictionaryCreateMutable(CFTypeRef, CFIndex, const CFCallBacks *, const CFCallBacks *);
CFTypeRef CFDictionaryCreateCopy(CFTypeRef, CFTypeRef), CFDictionaryGetValue(CFTypeRef, CFTypeRef);
CFIndex CFDictionaryGetCount(CFTypeRef);
void CFDictionarySetValue(CFTypeRef, CFTypeRef, CFTypeRef);
void CFDictionaryAddValue(CFTypeRef, CFTypeRef, CFTypeRef);
void CFDictionaryRemoveValue(CFTypeRef, CFTypeRef);

double CFAbsoluteTimeGetCurrent(), CFTimeZoneGetSecondsFromGMT(CFTypeRef, double);
CFTypeRef CFTimeZoneCopyDefault(), CFTimeZoneGetName(CFTypeRef);
CFTypeRef CFTimeZoneCreateWithTimeIntervalFromGMT(CFTypeRef, double);
CFTypeRef CFLocaleCopyCurrent(), CFLocaleCopyPreferredLanguages();
CFTypeRef CFLocaleCreate(CFTypeRef, CFTypeRef), CFLocaleGetIdentifier(CFTypeRef);
CFTypeRef CFLocaleGetValue(CFTypeRef, CFTypeRef key);
CFTypeRef CFDateFormatterCreate(CFTypeRef, CFTypeRef locale, CFIndex date, CFIndex time);
CFTypeRef CFDateFormatterCreateStringWithAbsoluteTime(CFTypeRef, CFTypeRef, double);
void CFDateFormatterSetProperty(CFTypeRef, CFTypeRef, CFTypeRef);
void CFDateFormatterSetFormat(CFTypeRef, CFTypeRef);

CFTypeRef CFErrorCreate(CFTypeRef, CFTypeRef domain, CFIndex, CFTypeRef info);
CFTypeRef CFErrorCopyDescription(CFTypeRef);
CFIndex CFErrorGetCode(CFTypeRef);

CFTypeRef CFURLCreateWithFileSystemPath(CFTypeRef, CFTypeRef, CFIndex style, Boolean directory);
CFTypeRef CFURLCreateCopyAppendingPathComponent(CFTypeRef, CFTypeRef, CFTypeRef, Boolean);
CFTypeRef CFURLCreateCopyDeletingLastPathComponent(CFTypeRef, CFTypeRef);
CFTypeRef CFURLGetString(CFTypeRef), CFURLCopyAbsoluteURL(CFTypeRef);
CFTypeRef CFURLCopyFileSystemPath(CFTypeRef, CFIndex style), CFURLCopyLastPathComponent(CFTypeRef);
Boolean CFURLResourceIsReachable(CFTypeRef, CFTypeRef *error);

typedef struct {
    CFIndex version;
    void *info, *retain, *release, *copyDescription, *equal, *hash;
    void (*schedule)(void *, CFTypeRef loop, CFTypeRef mode);
    void (*cancel)(void *, CFTypeRef loop, CFTypeRef mode);
    void (*perform)(void *);
} CFRunLoopSourceContext;

enum {
    kCFRunLoopRunFinished = 1,
    kCFRunLoopRunStopped,
    kCFRunLoopRunTimedOut,
    kCFRunLoopRunHandledSource,
};

extern const CFTypeRef kCFRunLoopDefaultMode, kCFRunLoopCommonModes;
CFTypeRef CFRunLoopGetCurrent(), CFRunLoopGetMain();
void CFRunLoopRun(), CFRunLoopStop(CFTypeRef), CFRunLoopWakeUp(CFTypeRef);
int32_t CFRunLoopRunInMode(CFTypeRef mode, double seconds, Boolean return_after_source);
Boolean CFRunLoopIsWaiting(CFTypeRef), CFRunLoopTimerIsValid(CFTypeRef);
CFTypeRef CFRunLoopSourceCreate(CFTypeRef, CFIndex order, CFRunLoopSourceContext *);
void CFRunLoopSourceSignal(CFTypeRef), CFRunLoopSourceInvalidate(CFTypeRef);
void CFRunLoopAddSource(CFTypeRef loop, CFTypeRef, CFTypeRef mode);
void CFRunLoopAddTimer(CFTypeRef loop, CFTypeRef, CFTypeRef mode);
CFTypeRef CFRunLoopTimerCreateWithHandler(CFTypeRef, double date, double interval, unsigned long,
                                          CFIndex order, void (^)(CFTypeRef));
void CFRunLoopTimerInvalidate(CFTypeRef);
