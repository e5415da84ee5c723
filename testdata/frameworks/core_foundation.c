// flags: -framework CoreFoundation
#include "check.h"

#include <CoreFoundation/CoreFoundation.h>
#include <dlfcn.h>
#include <time.h>
#include <unistd.h>

static const char *text_of(CFTypeRef string) {
    static char text[256];
    CHECK(CFStringGetCString(string, text, sizeof text, kCFStringEncodingUTF8));
    return text;
}

static CFTypeRef string(const char *text) {
    return CFStringCreateWithCString(nullptr, text, kCFStringEncodingUTF8);
}

static CFTypeRef editable(const char *text) {
    return CFStringCreateMutableCopy(nullptr, 0, string(text));
}

static void check_encodings() {
    CFTypeRef mixed = string("a\u00e9\U0001f600");
    CHECK(CFStringGetLength(mixed) == 4 && CFGetTypeID(CFSTR("")) == CFStringGetTypeID());
    CHECK(CFEqual(mixed, CFSTR("a\u00e9\U0001f600")) && !CFEqual(mixed, CFSTR("a")));
    CHECK(CFHash(editable("abc")) == CFHash(CFSTR("abc")));
    CHECK_STRING(CFStringGetCStringPtr(string("abc"), kCFStringEncodingUTF8), "abc");
    CHECK(!string("\xff") && !string("\xc3"));
    CHECK_STRING(text_of(CFStringCreateWithCString(nullptr, "\x8e", kCFStringEncodingMacRoman)),
                 "é");
    CHECK_STRING(
        text_of(CFStringCreateWithBytes(nullptr, "\xfe\xff\0h", 4, kCFStringEncodingUTF16, 1)),
        "h");

    char bytes[16];
    CFIndex used;
    CFRange all = {0, 4};
    CHECK(!CFStringGetCString(mixed, bytes, 7, kCFStringEncodingUTF8));
    CHECK_EQUAL(CFStringGetBytes(mixed, all, kCFStringEncodingUTF8, 0, 0, bytes, 6, &used), 2);
    CHECK_EQUAL(used, 3);
    CHECK_EQUAL(CFStringGetBytes(mixed, all, kCFStringEncodingASCII, 0, 0, nullptr, 0, nullptr), 1);
    CFStringGetBytes(mixed, all, kCFStringEncodingUTF16BE, 0, 0, bytes, 16, &used);
    CHECK(used == 8 && memcmp(bytes, "\0a\0\xe9\xd8\x3d\xde\0", 8) == 0);
    CFTypeRef data =
        CFStringCreateExternalRepresentation(nullptr, mixed, kCFStringEncodingUTF32LE, 0);
    CHECK(CFDataGetLength(data) == 12 && CFDataGetBytePtr(data)[10] == 1);
    CHECK_STRING(text_of(CFStringCreateWithFormat(nullptr, nullptr, CFSTR("%@ %03d %@"), CFSTR("x"),
                                                  7, kCFBooleanTrue)),
                 "x 007 1");
}

static void check_unicode() {
    static const char *const forms[][5] = {
        {"\u1e9b\u0323", "\u017f\u0323\u0307", "s\u0323\u0307", "\u1e9b\u0323", "\u1e69"},
        {"\ud55c\u212b", "\u1112\u1161\u11abA\u030a", "\u1112\u1161\u11abA\u030a", "\ud55c\u00c5",
         "\ud55c\u00c5"},
    };
    for (int i = 0; i < 2; i++)
        for (int form = 0; form < 4; form++) {
            CFTypeRef text = editable(forms[i][0]);
            CFStringNormalize(text, form);
            CHECK_STRING(text_of(text), forms[i][form + 1]);
        }
    CFTypeRef text = editable("straße σας i");
    CFStringUppercase(text, CFLocaleCreate(nullptr, CFSTR("tr_TR")));
    CHECK_STRING(text_of(text), "STRASSE ΣΑΣ İ");
    CFStringDelete(text, (CFRange){11, 2});
    CFStringLowercase(text, nullptr);
    CFStringAppend(text, text);
    CHECK_STRING(text_of(text), "strasse σαςstrasse σας");

    enum { CASELESS = 1, BACKWARDS = 4, LOCALIZED = 32, NUMERIC = 64 };
    CHECK_EQUAL(CFStringCompare(CFSTR("a"), CFSTR("B"), 0), 1);
    CHECK_EQUAL(CFStringCompare(CFSTR("É"), CFSTR("é"), CASELESS), 0);
    CHECK_EQUAL(CFStringCompare(CFSTR("é"), CFSTR("F"), LOCALIZED), -1);
    CHECK_EQUAL(CFStringCompare(CFSTR("a"), CFSTR("A"), LOCALIZED), -1);
    CHECK_EQUAL(CFStringCompare(CFSTR("v9"), CFSTR("v010"), NUMERIC), -1);
    CHECK_EQUAL(CFStringFind(text, CFSTR("SS"), CASELESS | BACKWARDS).location, 15);
}

static CFTypeRef number(int value) { return CFNumberCreate(nullptr, kCFNumberIntType, &value); }

static void check_values() {
    int8_t small;
    int64_t large = INT64_MAX - 1, back;
    CHECK(CFNumberGetValue(number(-5), kCFNumberSInt8Type, &small) && small == -5);
    CHECK(!CFNumberGetValue(number(300), kCFNumberSInt8Type, &small));
    CFTypeRef exact = CFNumberCreate(nullptr, kCFNumberSInt64Type, &large);
    CHECK(CFNumberGetValue(exact, kCFNumberSInt64Type, &back) && back == large);
    CHECK(!CFNumberGetValue(exact, kCFNumberDoubleType, &(double){}));
    CHECK(CFEqual(number(2), CFNumberCreate(nullptr, kCFNumberDoubleType, &(double){2})));
    CHECK(CFBooleanGetValue(kCFBooleanTrue));

    CFTypeRef data = CFDataCreateMutable(nullptr, 0);
    CFDataAppendBytes(data, "abcdef", 6);
    CFDataDeleteBytes(data, (CFRange){1, 2});
    CHECK(CFEqual(data, CFDataCreate(nullptr, "adef", 4)));

    CFTypeRef error = CFErrorCreate(nullptr, CFSTR("Home"), 4, nullptr);
    CHECK_STRING(text_of(CFErrorCopyDescription(error)),
                 "The operation couldn’t be completed. (Home error 4.)");
}

static void check_collections() {
    CFTypeRef held = string("held"),
              array = CFArrayCreateMutable(nullptr, 0, &kCFTypeArrayCallBacks);
    CFArraySetValueAtIndex(array, 0, held);
    CFArrayInsertValueAtIndex(array, 0, number(1));
    CFArrayAppendValue(array, held);
    CHECK(CFGetRetainCount(held) == 3 && CFArrayGetValueAtIndex(array, 1) == held);
    CFTypeRef copy = CFArrayCreateCopy(nullptr, array);
    CHECK(CFEqual(copy, array));
    CFArrayRemoveValueAtIndex(array, 1);
    CHECK(!CFEqual(copy, array) && CFArrayGetCount(array) == 2);
    CFRelease(array);
    CFRelease(copy);
    CHECK_EQUAL(CFGetRetainCount(held), 1);

    CFTypeRef table = CFDictionaryCreateMutable(nullptr, 0, &kCFCopyStringDictionaryKeyCallBacks,
                                                &kCFTypeDictionaryValueCallBacks);
    CFTypeRef key = editable("");
    for (int i = 0; i < 100; i++) {
        CFStringAppend(key, CFSTR("k"));
        CFDictionarySetValue(table, key, number(i));
        CFDictionaryAddValue(table, key, held);
    }
    CFDictionaryRemoveValue(table, CFSTR("k"));
    CHECK(CFDictionaryGetCount(table) == 99 && !CFDictionaryGetValue(table, CFSTR("k")));
    CHECK(CFEqual(CFDictionaryGetValue(table, CFSTR("kkk")), number(2)));
    CHECK(CFEqual(table, CFDictionaryCreateCopy(nullptr, table)));
}

static void check_time_and_place() {
    time_t before = time(nullptr);
    CHECK(CFAbsoluteTimeGetCurrent() + kCFAbsoluteTimeIntervalSince1970 >= before);
    setenv("TZ", ":Europe/Paris", 1);
    CHECK_STRING(text_of(CFTimeZoneGetName(CFTimeZoneCopyDefault())), "Europe/Paris");
    setenv("TZ", "AAA-2", 1);
    CHECK(CFTimeZoneGetSecondsFromGMT(CFTimeZoneCopyDefault(), 0) == 7200);

    CFTypeRef zone = CFTimeZoneCreateWithTimeIntervalFromGMT(nullptr, -5400);
    CHECK_STRING(text_of(CFTimeZoneGetName(zone)), "GMT-0130");
    CFTypeRef formatter =
        CFDateFormatterCreate(nullptr, CFLocaleCreate(nullptr, CFSTR("en_US")), 2, 2);
    CFDateFormatterSetProperty(formatter, kCFDateFormatterTimeZone, zone);
    CHECK_STRING(text_of(CFDateFormatterCreateStringWithAbsoluteTime(nullptr, formatter, 5)),
                 "Dec 31, 2000 at 10:30:05\u202fPM");
    CFDateFormatterSetFormat(formatter, CFSTR("yyyy-MM-dd'T'HH:mm:ss.SSSZ"));
    CHECK_STRING(text_of(CFDateFormatterCreateStringWithAbsoluteTime(nullptr, formatter, 0.25)),
                 "2000-12-31T22:30:00.250-0130");
    CFDateFormatterSetFormat(formatter, CFSTR("ss.SSS S SSSS"));
    CHECK_STRING(
        text_of(CFDateFormatterCreateStringWithAbsoluteTime(nullptr, formatter, 6e8 + .122)),
        "00.122 1 1220");
    CHECK_STRING(
        text_of(CFDateFormatterCreateStringWithAbsoluteTime(nullptr, formatter, 6e8 + .001)),
        "00.001 0 0010");

    setenv("LC_ALL", "pt_BR.UTF-8", 1);
    CHECK_STRING(text_of(CFLocaleGetIdentifier(CFLocaleCopyCurrent())), "pt_BR");
    CHECK_STRING(text_of(CFLocaleGetValue(CFLocaleCopyCurrent(), kCFLocaleCountryCode)), "BR");
    CHECK_STRING(text_of(CFArrayGetValueAtIndex(CFLocaleCopyPreferredLanguages(), 0)), "pt-BR");
}

static void check_urls() {
    CHECK_EQUAL(chdir("/usr"), 0);
    CFTypeRef relative = CFURLCreateWithFileSystemPath(nullptr, CFSTR("../usr/./bin"), 0, 1);
    CFTypeRef folder = CFURLCopyAbsoluteURL(relative), error = nullptr;
    CHECK_STRING(text_of(CFURLGetString(folder)), "file:///usr/bin/");
    CFTypeRef file = CFURLCreateCopyAppendingPathComponent(nullptr, folder, CFSTR("no é"), 0);
    CHECK_STRING(text_of(CFURLCopyFileSystemPath(file, 0)), "/usr/bin/no é");
    CHECK_STRING(text_of(CFURLGetString(file)), "file:///usr/bin/no%20%C3%A9");
    CHECK_STRING(text_of(CFURLCopyLastPathComponent(file)), "no é");
    CHECK(CFEqual(CFURLCreateCopyDeletingLastPathComponent(nullptr, file), folder));
    CHECK(CFURLResourceIsReachable(folder, nullptr) && !CFURLResourceIsReachable(file, &error));
    CHECK_EQUAL(CFErrorGetCode(error), 260);
}

int main() {
    check_encodings();
    check_unicode();
    check_values();
    check_collections();
    check_time_and_place();
    check_urls();

    // The objects that exist already become Objective-C's when its runtime arrives.
    CFTypeRef early = string("early");
    CHECK(!dlsym(RTLD_DEFAULT, "objc_retain"));
    CFTypeRef (*retain)(CFTypeRef) = dlsym(dlopen("/usr/lib/libobjc.A.dylib", 0), "objc_retain");
    CHECK_EQUAL(CFGetRetainCount(retain(early)), 2);
}
