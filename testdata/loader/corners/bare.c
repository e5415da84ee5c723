const char *bare(void) { return "bare"; }
