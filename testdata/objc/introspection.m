// flags: -lobjc -fobjc-weak -Wno-objc-protocol-method-implementation -Wno-nonnull
// linkers: lld ld64
#include "check.h"

#include <mach-o/dyld.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>

@protocol Named <NSObject>
- (int)name:(id)other;
@property(class, readonly) int kind;
@optional
+ (void)perhaps;
@end

@protocol Extra
@end

@interface Shape : NSObject <Named> {
  @public
    char flag;
    id plain;
    __weak id watcher;
}
@property(nonatomic, copy) id title;
@end

@implementation Shape
- (int)name:(id)other {
    return 1;
}
+ (int)kind {
    return 2;
}
- (int)first {
    return 3;
}
- (int)second {
    return 4;
}
- (const char *)mix:(struct {
    int a[2];
    union {
        char c;
    } u;
} *)pointer
              block:(void (^)())block {
    return nullptr;
}
@end

@interface Shape (More) <Extra>
@property(readonly) int area;
@end

@implementation Shape (More)
- (int)area {
    return 5;
}
- (int)name:(id)other {
    return 6;
}
@end

@interface Square : Shape
@end

@implementation Square
@end

static int seven() { return 7; }

static void check_classes() {
    Class square = objc_getClass("Square"), meta = objc_getMetaClass("Square");
    CHECK(square == [Square class] && meta == object_getClass(square) && !objc_getClass("None"));
    CHECK(class_isMetaClass(meta) && object_isClass(square) && !object_isClass([Square new]));
    CHECK(class_getSuperclass(object_getClass([NSObject class])) == [NSObject class]);
    CHECK_STRING(class_getName(Nil), "nil");
    CHECK_EQUAL(class_getInstanceSize(square), 40);
    CHECK([[Square new] isKindOfClass:[Shape class]] && ![Square isKindOfClass:[Shape class]]);
    CHECK([Square isKindOfClass:[NSObject class]] && [Square isMemberOfClass:meta]);
    CHECK([meta class] == meta && [Square superclass] == [Shape class]);
    CHECK_STRING(class_getImageName(square), _dyld_get_image_name(0));
    CHECK_STRING(class_getImageName([NSObject class]), "/usr/lib/libobjc.A.dylib");

    unsigned count;
    free(objc_copyClassNamesForImage(class_getImageName(square), &count));
    CHECK_EQUAL(count, 2);
    Class *all = objc_copyClassList(&count);
    CHECK(objc_getClassList(nullptr, 0) == (int)count && !all[count]);
    __block int found = 0;
    objc_enumerateClasses(nullptr, "S", @protocol(Extra), [Shape class], ^(Class cls, BOOL *stop) {
        found += cls == square ? 1 : 100;
    });
    CHECK_EQUAL(found, 1);
    char name[] = "first";
    CHECK(sel_registerName(name) == @selector(first) && !sel_isMapped((SEL)name));
    CHECK_STRING(sel_getName(nullptr), "<null selector>");
}

static void check_methods() {
    Square *square = [Square new];
    CHECK_EQUAL([square name:nil], 6);
    Method first = class_getInstanceMethod([Square class], @selector(first));
    CHECK_EQUAL([square first], 3);
    method_exchangeImplementations(first,
                                   class_getInstanceMethod([Shape class], @selector(second)));
    CHECK([square first] == 4 && [square second] == 3);
    CHECK(!class_addMethod([Shape class], @selector(first), (IMP)seven, "i@:"));
    CHECK(!class_replaceMethod([Square class], @selector(first), (IMP)seven, "i@:"));
    CHECK([square first] == 7 && [[Shape new] first] == 4);

    Method mix = class_getInstanceMethod([Shape class], @selector(mix:block:));
    CHECK_EQUAL(method_getNumberOfArguments(mix), 4);
    CHECK_STRING(method_copyReturnType(mix), "r*");
    CHECK_STRING(method_copyArgumentType(mix, 2), "^{?=[2i](?=c)}");
    CHECK_STRING(method_copyArgumentType(mix, 3), "@?");
    CHECK(!method_copyArgumentType(mix, 4));
    char type[4] = "xxx";
    method_getArgumentType(mix, 1, type, sizeof type);
    CHECK(memcmp(type, ":\0\0", 4) == 0);
}

static void check_ivars() {
    Shape *shape = [Shape new];
    id value = [NSObject new];
    Ivar watcher = class_getInstanceVariable([Square class], "watcher");
    CHECK_EQUAL(ivar_getOffset(watcher), 24);
    CHECK_STRING(ivar_getTypeEncoding(watcher), "@");
    object_setIvar(shape, watcher, value);
    object_setInstanceVariable(shape, "plain", value);
    CHECK(shape->plain == value && [value retainCount] == 1);
    Shape *copy = object_copy(shape, 0);
    CHECK(copy->plain == value);
    [value release];
    CHECK(!object_getIvar(shape, watcher) && !copy->watcher);
}

static void check_protocols_and_properties() {
    Protocol *named = @protocol(Named);
    CHECK(objc_getProtocol("Named") == named && [named class] == objc_getClass("Protocol"));
    CHECK(protocol_conformsToProtocol(named, @protocol(NSObject)));
    CHECK([Square conformsToProtocol:named] && !class_conformsToProtocol([Square class], named));
    CHECK([NSObject conformsToProtocol:@protocol(NSObject)]);
    CHECK(protocol_getMethodDescription(named, @selector(perhaps), NO, NO).name);
    CHECK(!protocol_getMethodDescription(named, @selector(perhaps), YES, NO).name);
    CHECK_STRING(protocol_getMethodDescription(named, @selector(hash), YES, YES).types, "Q16@0:8");
    CHECK(protocol_getProperty(named, "kind", YES, NO) &&
          !protocol_getProperty(named, "kind", 1, 1));

    objc_property_t title = class_getProperty([Square class], "title");
    CHECK_STRING(property_getAttributes(title), "T@,C,N,V_title");
    CHECK_STRING(property_copyAttributeValue(title, "V"), "_title");
    CHECK(class_getProperty([Shape class], "area") && !property_copyAttributeValue(title, "R"));
    objc_property_attribute_t given[] = {{"T", "i"}, {"skipped", nullptr}, {"long", "x"}};
    CHECK(class_addProperty([Shape class], "added", given, 3));
    CHECK(!class_addProperty([Shape class], "added", given, 3));
    objc_property_t added = class_getProperty([Shape class], "added");
    CHECK_STRING(property_getAttributes(added), "Ti,\"long\"x");
    unsigned count;
    objc_property_attribute_t *list = property_copyAttributeList(added, &count);
    CHECK(count == 2 && !strcmp(list[1].name, "long") && !strcmp(list[1].value, "x"));

    Protocol *made = objc_allocateProtocol("Made");
    protocol_addProtocol(made, named);
    protocol_addMethodDescription(made, @selector(first), "i@:", YES, YES);
    CHECK(!objc_getProtocol("Made") && !objc_allocateProtocol("Named"));
    objc_registerProtocol(made);
    CHECK(class_addProtocol([Square class], made) && !class_addProtocol([Square class], named));
    CHECK(protocol_copyMethodDescriptionList(made, YES, YES, &count)->name == @selector(first));
}

static void check_made_classes() {
    CHECK(!objc_allocateClassPair(Nil, "Shape", 0));
    for (int round = 0; round < 2; round++) {
        Class cls = objc_allocateClassPair([Shape class], "Made", 8);
        CHECK(class_addIvar(cls, "byte", 1, 0, "c") && class_addIvar(cls, "wide", 16, 4, "t"));
        CHECK(!class_addIvar(cls, "byte", 1, 0, "c") && !objc_getClass("Made"));
        objc_registerClassPair(cls);
        CHECK(!class_addIvar(cls, "late", 1, 0, "c") && !class_getImageName(cls));
        CHECK_EQUAL(ivar_getOffset(class_getInstanceVariable(cls, "wide")), 48);
        id object = [cls new];
        CHECK([object area] == 5 && [object first] == 4);
        CHECK(class_setSuperclass(cls, [Square class]) == [Shape class] && [object first] == 7);
        CHECK(object_setClass(object, [Shape class]) == cls && [object retainCount] == 1);
        objc_disposeClassPair(cls);
    }
    Class twin = objc_duplicateClass([Shape class], "Twin", 0);
    class_replaceMethod(twin, @selector(area), (IMP)seven, "i@:");
    CHECK([[twin new] area] == 7 && [[Shape new] area] == 5);

    Class root = objc_allocateClassPair(Nil, "Root", 0);
    class_addMethod(root, @selector(area), (IMP)seven, "i@:");
    objc_registerClassPair(root);
    class_addMethod(object_getClass(root), @selector(initialize), (IMP)seven, "v@:");
    CHECK([(id)root area] == 7 && [class_createInstance(root, 0) area] == 7);
}

int main() {
    check_classes();
    check_methods();
    check_ivars();
    check_protocols_and_properties();
    check_made_classes();
}
