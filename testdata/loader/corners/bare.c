const char *bare() { return "bare"; }
