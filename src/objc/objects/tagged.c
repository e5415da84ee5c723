// Tagged pointers: objects that live wholly in the pointer. Code that makes them reads the layout
// from these variables.
#include "objc/objects/object.h"
#include "objc/support/diagnostics.h"

enum { BASIC_TAGS = 7, FIRST_EXTENDED_TAG = 8, EXTENDED_TAGS = 256 };

Class darwin_objc_debug_taggedpointer_classes[TAGGED_SLOT_MASK + 1];
Class darwin_objc_debug_taggedpointer_ext_classes[EXTENDED_TAGS];
uintptr_t darwin_objc_debug_taggedpointer_mask, darwin_objc_debug_taggedpointer_ext_mask;

const uintptr_t darwin_objc_debug_taggedpointer_obfuscator = 0;
const uint8_t darwin_objc_debug_tag60_permutations[] = {0, 1, 2, 3, 4, 5, 6, 7};
const unsigned darwin_objc_debug_taggedpointer_slot_shift = 0;
const uintptr_t darwin_objc_debug_taggedpointer_slot_mask = TAGGED_SLOT_MASK;
const unsigned darwin_objc_debug_taggedpointer_payload_lshift = TAGGED_PAYLOAD_LEFT_SHIFT;
const unsigned darwin_objc_debug_taggedpointer_payload_rshift = 4;
const unsigned darwin_objc_debug_taggedpointer_ext_slot_shift = TAGGED_EXTENDED_SLOT_SHIFT;
const uintptr_t darwin_objc_debug_taggedpointer_ext_slot_mask = EXTENDED_TAGS - 1;
const unsigned darwin_objc_debug_taggedpointer_ext_payload_lshift =
    TAGGED_EXTENDED_PAYLOAD_LEFT_SHIFT;
const unsigned darwin_objc_debug_taggedpointer_ext_payload_rshift = 12;

void tagged_pointers_start() {
    if (objc_options[DISABLE_TAGGED_POINTERS])
        return;
    darwin_objc_debug_taggedpointer_mask = TAGGED_MASK;
    darwin_objc_debug_taggedpointer_ext_mask = TAGGED_EXTENDED_MASK;
}

Class class_of_tagged(id object) {
    uintptr_t bits = (uintptr_t)object;
    if ((bits & TAGGED_SLOT_MASK) != TAGGED_SLOT_MASK)
        return darwin_objc_debug_taggedpointer_classes[bits & TAGGED_SLOT_MASK];
    return darwin_objc_debug_taggedpointer_ext_classes[(bits >> TAGGED_EXTENDED_SLOT_SHIFT) %
                                                       EXTENDED_TAGS];
}

static Class *slot_for(unsigned tag) {
    if (tag < BASIC_TAGS)
        return &darwin_objc_debug_taggedpointer_classes[TAGGED_SLOT_OF_TAG(tag)];
    tag -= FIRST_EXTENDED_TAG;
    return tag < EXTENDED_TAGS ? &darwin_objc_debug_taggedpointer_ext_classes[tag] : nullptr;
}

void darwin__objc_registerTaggedPointerClass(uint16_t tag, Class cls) {
    if (!darwin_objc_debug_taggedpointer_mask)
        objc_fatal("tagged pointers are disabled");
    Class *slot = slot_for(tag);
    if (!slot)
        objc_fatal("tag index %u is invalid", tag);
    if (cls && *slot && cls != *slot)
        objc_fatal("tag index %u used for two different classes (was %p %s, now %p %s)", tag,
                   (void *)*slot, darwin_class_getName(*slot), (void *)cls,
                   darwin_class_getName(cls));
    *slot = cls;
}

Class darwin__objc_getClassForTag(uint16_t tag) { return slot_for(tag) ? *slot_for(tag) : nullptr; }
