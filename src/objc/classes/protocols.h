// Every image carries its own copy of each protocol that it mentions. The runtime makes one object
// for each name.
#pragma once

#include "objc/classes/class.h"

struct protocol;

// These need the runtime lock.
struct protocol *protocol_for(const struct compiled_protocol *compiled);
void protocols_append(struct vector *protocols, const struct compiled_protocol_list *list);

// Copies whatever is still needed from a definition that is about to be unmapped.
void protocol_outlive(const struct compiled_protocol *compiled);

bool class_or_ancestor_conforms(Class cls, struct protocol *protocol);

int darwin_class_addProtocol(Class cls, struct protocol *protocol);
const char *darwin_protocol_getName(const struct protocol *protocol);
int darwin_protocol_conformsToProtocol(struct protocol *protocol, struct protocol *other);
int darwin_protocol_isEqual(struct protocol *one, struct protocol *other);
struct protocol *darwin_objc_allocateProtocol(const char *name);
void darwin_objc_registerProtocol(struct protocol *protocol);
void darwin_protocol_addMethodDescription(struct protocol *protocol, SEL selector,
                                          const char *types, BOOL required, BOOL instance);
void darwin_protocol_addProperty(struct protocol *protocol, const char *name,
                                 const struct objc_property_attribute *attributes, unsigned count,
                                 BOOL required, BOOL instance);
