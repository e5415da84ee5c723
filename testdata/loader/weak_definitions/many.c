#ifndef NUMBER
#define NUMBER 0
#endif

#define FIVE(each, p) each(p##0) each(p##1) each(p##2) each(p##3) each(p##4)
#define TWENTY(each, p) FIVE(each, p##0) FIVE(each, p##1) FIVE(each, p##2) FIVE(each, p##3)
#define FORTY(each, p) TWENTY(each, p##0) TWENTY(each, p##1)
#define HUNDRED(each, p) FORTY(each, p##0) FORTY(each, p##1) TWENTY(each, p##2)
#define DEFINE(name) __attribute__((weak)) int weak##name = NUMBER;
#define ADD(name) total += weak##name;

HUNDRED(DEFINE, _)

#if NUMBER != 7
__attribute__((weak))
#endif
int contested = NUMBER;

int sum() {
    int total = 0;
    HUNDRED(ADD, _);
    return total;
}

int winner() { return contested; }
int NAME() { return NUMBER; }
