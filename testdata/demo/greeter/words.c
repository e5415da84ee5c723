// libwords.dylib, which libgreeter.dylib needs.
const char *greeting;

__attribute__((constructor)) static void choose_greeting() { greeting = "Hello"; }
