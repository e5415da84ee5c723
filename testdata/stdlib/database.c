#include "check.h"

#include <ndbm.h>
#include <unistd.h>

static datum text(const char *string) { return (datum){(void *)string, strlen(string) + 1}; }

int main() {
    CHECK(!dbm_open("store", O_RDONLY, 0) && errno == ENOENT);
    DBM *store = dbm_open("store", O_RDWR | O_CREAT, 0600);
    for (int i = 1; i <= 100; i++)
        CHECK_EQUAL(dbm_store(store, text(l64a(i)), text("filler"), DBM_INSERT), 0);
    int visited = 0;
    for (datum key = dbm_firstkey(store); key.dptr; key = dbm_nextkey(store), visited++)
        CHECK_EQUAL(dbm_delete(store, key), 0);
    CHECK_EQUAL(visited, 100);
    CHECK_EQUAL(dbm_store(store, text("key"), text("first"), DBM_INSERT), 0);
    CHECK_EQUAL(dbm_store(store, text("key"), text("second"), DBM_REPLACE), 0);
    CHECK_EQUAL(dbm_store(store, text("key"), text("third"), DBM_INSERT), 1);
    dbm_close(store);

    store = dbm_open("store", O_RDONLY, 0);
    CHECK_STRING(dbm_fetch(store, text("key")).dptr, "second");
    CHECK(dbm_firstkey(store).dptr && !dbm_nextkey(store).dptr);
    CHECK_FAILS(dbm_delete(store, text("key")), EPERM);
    CHECK(dbm_error(store));
    dbm_close(store);

    CHECK_EQUAL(truncate("store.db", 30), 0);
    CHECK(!dbm_open("store", O_RDWR, 0) && errno == EFTYPE);
}
