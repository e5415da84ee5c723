// flags: -lsqlite3
#include "check.h"

#include <sqlite3.h>

static int check_row(void *count, int columns, char **values, char **names) {
    CHECK_STRING(values[0], "3.0");
    ++*(int *)count;
    return 0;
}

int main() {
    sqlite3 *writer, *reader;
    int rows = 0;
    CHECK_EQUAL(sqlite3_open("file", &writer), SQLITE_OK);
    const char *fill = "pragma journal_mode = wal; create table t(n); insert into t values (9)";
    CHECK_EQUAL(sqlite3_exec(writer, fill, nullptr, nullptr, nullptr), SQLITE_OK);
    CHECK_EQUAL(sqlite3_open("file", &reader), SQLITE_OK);
    CHECK_EQUAL(sqlite3_exec(reader, "select sqrt(n) from t", check_row, &rows, nullptr),
                SQLITE_OK);
    CHECK_EQUAL(rows, 1);
}
