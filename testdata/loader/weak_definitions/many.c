#ifndef NUMBER
#define NUMBER 0
#endif

#define TEN(each, p) \
    each(p##0) each(p##1) each(p##2) each(p##3) each(p##4) each(p##5) each(p##6) each(p##7) \
        each(p##8) each(p##9)
#define HUNDRED(each, p) \
    TEN(each, p##0) \
    TEN(each, p##1) TEN(each, p##2) TEN(each, p##3) TEN(each, p##4) TEN(each, p##5) \
        TEN(each, p##6) TEN(each, p##7) TEN(each, p##8) TEN(each, p##9)
#define DEFINE(name) __attribute__((weak)) int name = NUMBER;
#define ADD(name) +name

HUNDRED(DEFINE, weak)

#if NUMBER != 7
__attribute__((weak))
#endif
int contested = NUMBER;

int sum(void) { return 0 HUNDRED(ADD, weak); }
int winner(void) { return contested; }
int NAME(void) { return NUMBER; }
