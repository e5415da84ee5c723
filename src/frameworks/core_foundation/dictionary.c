// A hash table with chains.
#include "frameworks/core_foundation/collections.h"
#include "frameworks/core_foundation/string.h"
#include "objc/support/containers.h"

#include <stdlib.h>

struct pair {
    struct pair *next;
    size_t hash;
    const void *key, *value;
};

struct cf_dictionary {
    struct cf_object object;
    struct cf_callbacks keys, values;
    struct pair **chains;
    size_t count, chain_count;
};

struct cf_callbacks darwin_kCFCopyStringDictionaryKeyCallBacks;

// Names each `pair`.
#define FOR_EACH_PAIR(dictionary) \
    for (size_t chain = 0; chain < (dictionary)->chain_count; chain++) \
        for (const struct pair *pair = (dictionary)->chains[chain]; pair; pair = pair->next)

static size_t hash_of(const struct cf_dictionary *dictionary, const void *key) {
    return hash_address(dictionary->keys.hash ? (void *)dictionary->keys.hash(key) : key);
}

// The link that leads to the key's pair, or the last of its chain.
static struct pair **link_to(const struct cf_dictionary *dictionary, const void *key) {
    size_t hash = hash_of(dictionary, key);
    struct pair **link = &dictionary->chains[hash % dictionary->chain_count];
    while (*link && !((*link)->hash == hash && cf_same(&dictionary->keys, (*link)->key, key)))
        link = &(*link)->next;
    return link;
}

static void rehash(struct cf_dictionary *dictionary, size_t chain_count) {
    struct pair **chains = objc_allocate(chain_count * sizeof *chains);
    for (size_t i = 0; i < dictionary->chain_count; i++)
        for (struct pair *pair = dictionary->chains[i], *next; pair; pair = next) {
            next = pair->next;
            pair->next = chains[pair->hash % chain_count];
            chains[pair->hash % chain_count] = pair;
        }
    free(dictionary->chains);
    dictionary->chains = chains;
    dictionary->chain_count = chain_count;
}

static void remove_pair(struct cf_dictionary *dictionary, struct pair **link) {
    struct pair *pair = *link;
    *link = pair->next;
    dictionary->count--;
    cf_let_go(&dictionary->keys, pair->key);
    cf_let_go(&dictionary->values, pair->value);
    free(pair);
}

static void remove_all(struct cf_dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->chain_count; i++)
        while (dictionary->chains[i])
            remove_pair(dictionary, &dictionary->chains[i]);
}

static void finalize(void *dictionary) {
    remove_all(dictionary);
    free(((struct cf_dictionary *)dictionary)->chains);
}

static bool equal(const void *one, const void *other) {
    const struct cf_dictionary *first = one, *second = other;
    FOR_EACH_PAIR (first) {
        const struct pair *partner = *link_to(second, pair->key);
        if (!partner || !cf_same(&first->values, pair->value, partner->value))
            return false;
    }
    return first->count == second->count;
}

static void describe(const void *object, struct cf_string *onto) {
    const struct cf_dictionary *dictionary = object;
    cf_string_printf(onto, "{\n");
    FOR_EACH_PAIR (dictionary) {
        cf_string_printf(onto, "    ");
        cf_describe_value(&dictionary->keys, pair->key, onto);
        cf_string_printf(onto, " = ");
        cf_describe_value(&dictionary->values, pair->value, onto);
        cf_string_printf(onto, ";\n");
    }
    cf_append_character(onto, '}');
}

static const void *copy_string(const void *allocator, const void *string) {
    return darwin_CFStringCreateCopy(allocator, string);
}

void cf_dictionaries_start() {
    cf_operations[CF_DICTIONARY] =
        (struct cf_operations){"CFDictionary", finalize, equal, nullptr, describe};
    darwin_kCFCopyStringDictionaryKeyCallBacks = cf_object_callbacks;
    darwin_kCFCopyStringDictionaryKeyCallBacks.retain = copy_string;
}

size_t darwin_CFDictionaryGetTypeID() { return CF_DICTIONARY; }
long darwin_CFDictionaryGetCount(const struct cf_dictionary *dictionary) {
    return dictionary->count;
}

int darwin_CFDictionaryGetValueIfPresent(const struct cf_dictionary *dictionary, const void *key,
                                         const void **value) {
    const struct pair *pair = *link_to(dictionary, key);
    if (pair && value)
        *value = pair->value;
    return pair != nullptr;
}

const void *darwin_CFDictionaryGetValue(const struct cf_dictionary *dictionary, const void *key) {
    const struct pair *pair = *link_to(dictionary, key);
    return pair ? pair->value : nullptr;
}

int darwin_CFDictionaryContainsKey(const struct cf_dictionary *dictionary, const void *key) {
    return *link_to(dictionary, key) != nullptr;
}

void darwin_CFDictionaryGetKeysAndValues(const struct cf_dictionary *dictionary, const void **keys,
                                         const void **values) {
    FOR_EACH_PAIR (dictionary) {
        if (keys)
            *keys++ = pair->key;
        if (values)
            *values++ = pair->value;
    }
}

void darwin_CFDictionaryApplyFunction(const struct cf_dictionary *dictionary,
                                      void (*function)(const void *, const void *, void *),
                                      void *context) {
    FOR_EACH_PAIR (dictionary)
        function(pair->key, pair->value, context);
}

enum { IF_ABSENT = 1, IF_PRESENT = 2 };

static void store(struct cf_dictionary *dictionary, const void *key, const void *value, int when) {
    cf_check_mutable("CFDictionarySetValue", dictionary);
    if (dictionary->count == dictionary->chain_count)
        rehash(dictionary, 2 * dictionary->count);
    struct pair **link = link_to(dictionary, key);
    if (*link && when & IF_PRESENT) {
        const void *old = (*link)->value;
        (*link)->value = cf_keep(&dictionary->values, value);
        cf_let_go(&dictionary->values, old);
    } else if (!*link && when & IF_ABSENT) {
        *link = objc_allocate(sizeof **link);
        **link = (struct pair){nullptr, hash_of(dictionary, key), cf_keep(&dictionary->keys, key),
                               cf_keep(&dictionary->values, value)};
        dictionary->count++;
    }
}

void darwin_CFDictionaryAddValue(struct cf_dictionary *into, const void *key, const void *value) {
    store(into, key, value, IF_ABSENT);
}

void darwin_CFDictionaryReplaceValue(struct cf_dictionary *into, const void *key,
                                     const void *value) {
    store(into, key, value, IF_PRESENT);
}

void darwin_CFDictionarySetValue(struct cf_dictionary *into, const void *key, const void *value) {
    store(into, key, value, IF_ABSENT | IF_PRESENT);
}

void darwin_CFDictionaryRemoveValue(struct cf_dictionary *dictionary, const void *key) {
    cf_check_mutable("CFDictionaryRemoveValue", dictionary);
    struct pair **link = link_to(dictionary, key);
    if (*link)
        remove_pair(dictionary, link);
}

void darwin_CFDictionaryRemoveAllValues(struct cf_dictionary *dictionary) {
    cf_check_mutable("CFDictionaryRemoveAllValues", dictionary);
    remove_all(dictionary);
}

struct cf_dictionary *darwin_CFDictionaryCreateMutable([[maybe_unused]] const void *allocator,
                                                       [[maybe_unused]] long limit,
                                                       const struct cf_callbacks *key_callbacks,
                                                       const struct cf_callbacks *value_callbacks) {
    struct cf_dictionary *dictionary = cf_create(CF_DICTIONARY, sizeof *dictionary);
    dictionary->object.flags = CF_IS_MUTABLE;
    if (key_callbacks)
        dictionary->keys = *key_callbacks;
    dictionary->values = cf_value_callbacks(value_callbacks);
    rehash(dictionary, 8);
    return dictionary;
}

struct cf_dictionary *darwin_CFDictionaryCreate(const void *allocator, const void *const *keys,
                                                const void *const *values, long count,
                                                const struct cf_callbacks *key_callbacks,
                                                const struct cf_callbacks *value_callbacks) {
    struct cf_dictionary *dictionary =
        darwin_CFDictionaryCreateMutable(allocator, 0, key_callbacks, value_callbacks);
    for (long i = 0; i < count; i++)
        darwin_CFDictionaryAddValue(dictionary, keys[i], values[i]);
    dictionary->object.flags = 0;
    return dictionary;
}

struct cf_dictionary *darwin_CFDictionaryCreateMutableCopy(const void *allocator, long limit,
                                                           const struct cf_dictionary *original) {
    struct cf_dictionary *copy =
        darwin_CFDictionaryCreateMutable(allocator, limit, &original->keys, &original->values);
    FOR_EACH_PAIR (original)
        darwin_CFDictionaryAddValue(copy, pair->key, pair->value);
    return copy;
}

struct cf_dictionary *darwin_CFDictionaryCreateCopy(const void *allocator,
                                                    const struct cf_dictionary *dictionary) {
    struct cf_dictionary *copy = darwin_CFDictionaryCreateMutableCopy(allocator, 0, dictionary);
    copy->object.flags = 0;
    return copy;
}
