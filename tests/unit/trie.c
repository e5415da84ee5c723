#include "macho/exports.h"
#include "macho/name_hash.h"
#include "unit.h"

enum { MOST_NODES = 200, LONGEST_EDGE = 150, LONGEST_NAME = MOST_NODES * LONGEST_EDGE };

static char scratch[MACHO_MAX_EXPORT_NAME];
static struct macho_error error;

// A random tree, each of whose nodes has a greater number than its parent.
static struct node {
    size_t parent, edge_count, offset;
    char edge[LONGEST_EDGE + 1];
    bool exported; // with its number as the value
    int offset_width;
} nodes[MOST_NODES];
static size_t node_count;

static size_t child_starting(size_t parent, char first) {
    for (size_t i = 1; i < node_count; i++)
        if (nodes[i].parent == parent && nodes[i].edge[0] == first)
            return i;
    return 0;
}

// Old linkers end a name that is a prefix of another with an empty edge.
static void grow_tree() {
    nodes[0] = (struct node){};
    node_count = 1;
    for (int tries = 1 + random() % (MOST_NODES - 1); tries; tries--) {
        size_t parent = random() % 2 ? random() % node_count : random() % node_count / 16;
        struct node node = {parent, .offset_width = 3 + random() % 8};
        size_t length = random() % 4 ? random() % 10 : random() % LONGEST_EDGE;
        for (size_t i = 0; i < length; i++)
            node.edge[i] = (char)(random() % 2 ? 1 + random() % 255 : 'a' + random() % 2);
        if ((parent && !nodes[parent].edge[0]) || child_starting(parent, node.edge[0]))
            continue;
        nodes[parent].edge_count++;
        nodes[node_count++] = node;
    }
    for (size_t i = 1; i < node_count; i++)
        nodes[i].exported = !nodes[i].edge_count || (!child_starting(i, '\0') && random() % 2);
}

static uint8_t *put_node(uint8_t *at, size_t number) {
    uint8_t entry[8], *entry_end = put_uleb(put_uleb(entry, 0, 1), number, 1);
    size_t entry_size = nodes[number].exported ? entry_end - entry : 0;
    at = mempcpy(put_uleb(at, entry_size, 1 + number % 2), entry, entry_size);
    *at++ = nodes[number].edge_count;
    for (const struct node *child = nodes + 1; child < nodes + node_count; child++)
        if (child->parent == number)
            at = put_uleb((uint8_t *)stpcpy((char *)at, child->edge) + 1, child->offset,
                          child->offset_width);
    return at;
}

// The first pass finds the offsets. Newer linkers put children before their parents.
static struct bytes encode_tree(bool children_first) {
    static uint8_t trie[MOST_NODES * (LONGEST_EDGE + 32)];
    uint8_t *at = trie;
    for (int pass = 0; pass < 2; pass++) {
        at = trie;
        for (size_t i = 0; i < node_count; i++) {
            size_t number = children_first && i ? node_count - i : i;
            nodes[number].offset = at - trie;
            at = put_node(at, number);
        }
    }
    return before_guard((struct bytes){trie, at - trie});
}

static char *put_name(char *name, size_t number) {
    return stpcpy(number ? put_name(name, nodes[number].parent) : name, nodes[number].edge);
}

// The number of the node that exports the name, or 0.
static size_t plain_walk(const char *name) {
    size_t at = 0;
    while (*name || !nodes[at].exported) {
        at = child_starting(at, *name);
        if (!at || strncmp(name, nodes[at].edge, strlen(nodes[at].edge)) != 0)
            return 0;
        name += strlen(nodes[at].edge);
    }
    return at;
}

static void assert_agrees(struct bytes trie, const char *name) {
    struct macho_export found;
    bool exported = trie_find(trie, name, strlen(name), &found);
    assert_int_equal(exported ? found.value : 0, plain_walk(name));
}

static bool count_export(void *count, const char *name, size_t length,
                         const struct macho_export *entry) {
    assert_int_equal(strlen(name), length);
    assert_int_equal(entry->value, plain_walk(name));
    return ++*(size_t *)count;
}

static uint64_t hash_of_node[MOST_NODES];

static bool count_hashes(void *count, const struct hashed_export *exports, size_t more) {
    assert_in_range(more, 0, MOST_HASHED_EXPORTS);
    for (size_t i = 0; i < more; i++) {
        assert_int_equal(exports[i].hash, hash_of_node[exports[i].offset]);
        hash_of_node[exports[i].offset] = 0;
    }
    *(size_t *)count += more;
    return true;
}

static bool accept_hashes(void *, const struct hashed_export *, [[maybe_unused]] size_t count) {
    return true;
}

TEST(search_and_visit_agree_with_a_plain_walk) {
    srandom(1);
    for (int round = 0; round < 300; round++) {
        grow_tree();
        struct bytes trie = encode_tree(round % 2);
        size_t exported = 0, visited = 0, hashed = 0;
        for (size_t number = 0; number < node_count; number++) {
            static char name[LONGEST_NAME];
            size_t length = put_name(name, number) - name;
            hash_of_node[number] = hash_name(name, length);
            exported += nodes[number].exported;
            assert_agrees(trie, name);
            assert_agrees(trie, strcat(name, "a"));
            name[random() % (length + 1)] = (char)(random() % 2 ? random() : 0);
            assert_agrees(trie, name);
        }
        assert_true(trie_visit(trie, scratch, count_export, &visited, &error));
        assert_int_equal(visited, exported);
        assert_true(trie_visit_hashes(trie, count_hashes, &hashed));
        assert_int_equal(hashed, exported);
    }
}

static bool accept_export(void *, const char *name, size_t length, const struct macho_export *) {
    return strlen(name) == length;
}

TEST(stays_within_a_mangled_trie) {
    srandom(2);
    for (int round = 0; round < 1000; round++) {
        grow_tree();
        struct bytes trie = encode_tree(round % 2);
        for (int changes = random() % 8; changes; changes--)
            ((uint8_t *)trie.start)[random() % trie.size] = random() % 2 ? random() : 0;
        trie = before_guard((struct bytes){trie.start, 1 + random() % trie.size});
        for (size_t number = 0; number < node_count; number++)
            trie_find(trie, scratch, put_name(scratch, number) - scratch, &(struct macho_export){});
        bool sound = trie_visit(trie, scratch, accept_export, nullptr, &error);
        assert_true(sound || error.text[0]);
        assert_int_equal(trie_visit_hashes(trie, accept_hashes, nullptr), sound);
    }
}

TEST(reads_each_kind_of_entry) {
    struct macho_export found;
    assert_true(trie_find(BYTES("\0\1a\0\5"
                                "\6\x08\2new\0\0"),
                          "a", 1, &found));
    assert_true(found.flags == EXPORT_REEXPORT && found.value == 2);
    assert_string_equal(found.other_name, "new");
    assert_true(trie_find(BYTES("\0\1a\0\5"
                                "\3\x10\x20\x30\0"),
                          "a", 1, &found));
    assert_true(found.value == 0x20 && found.resolver == 0x30);
    assert_false(trie_find(before_guard(BYTES("\0\1a\0\5"
                                              "\6\x08\2new")),
                           "a", 1, &found));
}

TEST(loops_and_shared_nodes_are_damage) {
    assert_false(trie_find(BYTES("\0\1\0\0"), "", 0, &(struct macho_export){}));
    const struct bytes damaged[] = {BYTES("\0\1a\0\0"), BYTES("\0\2a\0\x08"
                                                              "b\0\x08"
                                                              "\2\0\1\0")};
    for (size_t i = 0; i < COUNT(damaged); i++) {
        assert_false(trie_visit(damaged[i], scratch, accept_export, nullptr, &error));
        assert_says(&error, "met twice");
        assert_false(trie_visit_hashes(damaged[i], accept_hashes, nullptr));
    }
}

// A line of nodes, joined by edges of `edge_length`, each with an entry.
static struct bytes line_of(size_t count, size_t edge_length) {
    static uint8_t trie[1 << 20];
    uint8_t *at = trie;
    while (--count) {
        at = (uint8_t *)memset(mempcpy(at, "\2\0\0\1", 4), 'a', edge_length) + edge_length;
        *at++ = 0;
        at = put_uleb(at, at + 3 - trie, 3);
    }
    return (struct bytes){trie, (uint8_t *)mempcpy(at, "\2\0\0\0", 4) - trie};
}

TEST(the_limits_are_exact_and_named) {
    static char name[MACHO_MAX_TRIE_DEPTH];
    memset(name, 'a', sizeof name);
    struct macho_export found;
    assert_true(
        trie_visit(line_of(MACHO_MAX_TRIE_DEPTH, 1), scratch, accept_export, nullptr, &error));
    assert_true(trie_visit_hashes(line_of(MACHO_MAX_TRIE_DEPTH, 1), accept_hashes, nullptr));
    struct bytes deep = line_of(MACHO_MAX_TRIE_DEPTH + 1, 1);
    assert_true(trie_find(deep, name, sizeof name - 1, &found) && found.flags == 0);
    assert_true(trie_find(deep, name, sizeof name, &found) && found.flags == EXPORT_TOO_DEEP);
    assert_false(trie_visit(deep, scratch, accept_export, nullptr, &error));
    assert_says(&error, "over 1024 deep");
    assert_false(trie_visit_hashes(deep, accept_hashes, nullptr));
    assert_false(trie_visit(line_of(1000, 1000), scratch, accept_export, nullptr, &error));
    assert_says(&error, "names add up");
}

// Each node of a line has a second edge, which has to wait while the first is followed.
static struct bytes comb_of(size_t count) {
    enum { NODE_SIZE = 12, LEAF_SIZE = 4 };
    static uint8_t trie[1 << 16];
    uint8_t *at = trie;
    while (count--) {
        size_t leaf = at - trie + NODE_SIZE;
        at = put_uleb(mempcpy(at, "\0\2a", 4), leaf + LEAF_SIZE, 3);
        at = mempcpy(put_uleb(mempcpy(at, "b", 2), leaf, 3), "\2\0\0", LEAF_SIZE);
    }
    return (struct bytes){trie, (uint8_t *)mempcpy(at, "\2\0\0", LEAF_SIZE) - trie};
}

TEST(hashes_a_trie_that_branches_at_every_level) {
    assert_true(trie_visit_hashes(comb_of(MACHO_MAX_TRIE_DEPTH - 1), accept_hashes, nullptr));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(search_and_visit_agree_with_a_plain_walk),
        cmocka_unit_test(stays_within_a_mangled_trie),
        cmocka_unit_test(reads_each_kind_of_entry),
        cmocka_unit_test(loops_and_shared_nodes_are_damage),
        cmocka_unit_test(the_limits_are_exact_and_named),
        cmocka_unit_test(hashes_a_trie_that_branches_at_every_level),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
