#include "check.h"

#include <mach/mach.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define SELF mach_task_self()
#define PAGE vm_page_size

kern_return_t mach_vm_allocate(vm_map_t, mach_vm_address_t *, mach_vm_size_t, int);

static char *allocate(size_t pages) {
    vm_address_t address = 0;
    CHECK_EQUAL(vm_allocate(SELF, &address, pages * PAGE, VM_FLAGS_ANYWHERE | VM_MAKE_TAG(250)), 0);
    CHECK_EQUAL(address % PAGE, 0);
    return (char *)address;
}

static void protect(char *start, vm_prot_t protection) {
    CHECK_EQUAL(vm_protect(SELF, (vm_address_t)start, PAGE, false, protection), 0);
}

// -1 if it is not mapped.
static vm_prot_t protection_at(const void *place) {
    vm_address_t address = (vm_address_t)place;
    vm_size_t size;
    vm_region_basic_info_data_64_t info;
    mach_msg_type_number_t count = VM_REGION_BASIC_INFO_COUNT_64;
    mach_port_t object;
    CHECK_EQUAL(
        vm_region_64(SELF, &address, &size, VM_REGION_BASIC_INFO_64, (int *)&info, &count, &object),
        0);
    CHECK(address + size > (vm_address_t)place);
    return address <= (vm_address_t)place ? info.protection : -1;
}

static void check_placement() {
    char *start = allocate(3);
    start[PAGE] = 1;
    mach_vm_address_t middle = (uintptr_t)start + PAGE + 5;
    CHECK_EQUAL(mach_vm_allocate(SELF, &middle, 1, VM_FLAGS_FIXED), KERN_NO_SPACE);
    CHECK_EQUAL(start[PAGE], 1);
    CHECK_EQUAL(mach_vm_allocate(SELF, &middle, 1, VM_FLAGS_OVERWRITE), 0);
    CHECK(middle == (uintptr_t)start + PAGE && start[PAGE] == 0);
    CHECK_EQUAL(vm_deallocate(SELF, middle + 1, 1), 0);
    CHECK_EQUAL(protection_at(start + PAGE), -1);
    CHECK_EQUAL(vm_protect(SELF, middle, 1, false, VM_PROT_READ), KERN_INVALID_ADDRESS);
    CHECK_EQUAL(mach_vm_allocate(SELF, &middle, 1, VM_FLAGS_FIXED), 0);
    CHECK(mach_vm_allocate(SELF, &middle, 0, VM_FLAGS_ANYWHERE) == 0 && middle == 0);
    CHECK_EQUAL(mach_vm_allocate(SELF, &middle, 1, 0x400), KERN_INVALID_ARGUMENT);
    CHECK_EQUAL(mach_vm_allocate(SELF, &middle, 1ull << 60, VM_FLAGS_ANYWHERE), KERN_NO_SPACE);

    for (vm_address_t mask = 0xffff; mask < 1 << 28; mask = mask << 4 | 0xf) {
        vm_address_t address = 0;
        CHECK_EQUAL(vm_map(SELF, &address, PAGE, mask, VM_FLAGS_ANYWHERE, MACH_PORT_NULL, 0, false,
                           VM_PROT_READ, VM_PROT_ALL, VM_INHERIT_DEFAULT),
                    0);
        CHECK(address && !(address & mask));
        CHECK_EQUAL(protection_at((char *)address), VM_PROT_READ);
    }
}

static void check_regions() {
    char *start = allocate(4);
    protect(start, VM_PROT_NONE);
    protect(start + 3 * PAGE, VM_PROT_NONE);
    start[PAGE] = 1;
    vm_address_t address = (vm_address_t)start + 2 * PAGE;
    vm_size_t size;
    natural_t depth = 9;
    vm_region_submap_info_data_64_t info;
    mach_msg_type_number_t count = VM_REGION_SUBMAP_INFO_COUNT_64;
    CHECK_EQUAL(vm_region_recurse_64(SELF, &address, &size, &depth, (int *)&info, &count), 0);
    CHECK(address == (vm_address_t)start + PAGE && size == 2 * PAGE && depth == 0);
    CHECK(info.protection == VM_PROT_DEFAULT && info.share_mode == SM_PRIVATE && !info.is_submap);
    CHECK_EQUAL(info.pages_resident, 1);
    CHECK_EQUAL(protection_at(allocate), VM_PROT_READ | VM_PROT_EXECUTE);
    CHECK_EQUAL(vm_protect(SELF, address, PAGE, true, VM_PROT_READ | VM_PROT_EXECUTE), 0);
    CHECK_EQUAL(protection_at(start + PAGE), VM_PROT_READ);
    address = -PAGE;
    CHECK_EQUAL(vm_region_recurse_64(SELF, &address, &size, &depth, (int *)&info, &count),
                KERN_INVALID_ADDRESS);
}

static void check_copying() {
    char *start = allocate(2), text[8];
    vm_address_t first = (vm_address_t)start, second = first + PAGE, copy;
    vm_size_t size;
    mach_msg_type_number_t count;
    CHECK_EQUAL(vm_write(SELF, second - 2, (vm_offset_t) "split", 6), 0);
    CHECK_EQUAL(vm_read_overwrite(SELF, second - 2, 6, (vm_address_t)text, &size), 0);
    CHECK(size == 6 && strcmp(text, "split") == 0);
    CHECK_EQUAL(vm_copy(SELF, second, PAGE, first), 0);
    CHECK(vm_read(SELF, first, 4, &copy, &count) == 0 && count == 4 && copy != first);
    CHECK_STRING((char *)copy, "lit");

    protect(start + PAGE, VM_PROT_READ);
    CHECK_EQUAL(vm_write(SELF, second - 2, (vm_offset_t) "split", 6), KERN_PROTECTION_FAILURE);
    protect(start + PAGE, VM_PROT_NONE);
    CHECK_EQUAL(vm_read(SELF, first, PAGE + 1, &copy, &count), KERN_PROTECTION_FAILURE);
    CHECK_EQUAL(vm_read_overwrite(SELF, 8, 8, (vm_address_t)text, &size), KERN_INVALID_ADDRESS);
}

static char *remap(const void *source, size_t size, boolean_t copy, vm_prot_t expected) {
    vm_address_t address = 0;
    vm_prot_t protection, maximum;
    CHECK_EQUAL(vm_remap(SELF, &address, size, 0, VM_FLAGS_ANYWHERE | VM_FLAGS_RETURN_DATA_ADDR,
                         SELF, (vm_address_t)source, copy, &protection, &maximum,
                         VM_INHERIT_DEFAULT),
                0);
    CHECK_EQUAL(protection, expected);
    return (char *)address;
}

static int answer() { return 42; }

static void check_remapping() {
    char *original = allocate(2);
    strcpy(original + PAGE, "before");
    char *copy = remap(original, 2 * PAGE, true, VM_PROT_DEFAULT);
    char *alias = remap(original, 2 * PAGE, false, VM_PROT_DEFAULT);
    CHECK_STRING(alias + PAGE, "before");
    strcpy(alias + PAGE, "after");
    original[0] = 1;
    CHECK(strcmp(original + PAGE, "after") == 0 && alias[0] == 1);
    CHECK(strcmp(copy + PAGE, "before") == 0 && copy[0] == 0);
#ifdef __x86_64__ // qemu refuses the host call that this takes
    char *third = remap(alias + PAGE, PAGE, false, VM_PROT_DEFAULT);
    third[0] = 'A';
    CHECK_STRING(original + PAGE, "After");
#endif

    vm_address_t view = 0;
    vm_prot_t protection = VM_PROT_READ, maximum = VM_PROT_READ;
    original = allocate(1);
    CHECK_EQUAL(vm_remap_new(SELF, &view, 8, 0, VM_FLAGS_ANYWHERE, SELF, (vm_address_t)original + 8,
                             false, &protection, &maximum, VM_INHERIT_NONE),
                0);
    original[8] = 8;
    CHECK(*(char *)view == 8 && protection_at((char *)view) == VM_PROT_READ);

    int (*moved)() = (int (*)())remap(answer, 32, false, VM_PROT_READ | VM_PROT_EXECUTE);
    CHECK(moved != answer && moved() == 42);
}

static kern_return_t map_entry(mach_port_t entry, size_t offset, boolean_t copy, char **mapped) {
    *mapped = nullptr;
    return vm_map(SELF, (vm_address_t *)mapped, PAGE, 0, VM_FLAGS_ANYWHERE, entry, offset, copy,
                  VM_PROT_DEFAULT, VM_PROT_DEFAULT, VM_INHERIT_NONE);
}

static void check_entries() {
    char *original = allocate(2), *view, *snapshot;
    strcpy(original + PAGE, "one");
    memory_object_size_t size = PAGE + 1;
    mach_port_t entry, narrower;
    CHECK_EQUAL(mach_make_memory_entry_64(SELF, &size, (uintptr_t)original, VM_PROT_DEFAULT, &entry,
                                          MACH_PORT_NULL),
                0);
    CHECK_EQUAL(size, 2 * PAGE);
    CHECK(map_entry(entry, PAGE, false, &view) == 0 &&
          map_entry(entry, PAGE, true, &snapshot) == 0);
    strcpy(view, "two");
    CHECK(strcmp(original + PAGE, "two") == 0 && strcmp(snapshot, "one") == 0);
    CHECK_EQUAL(map_entry(entry, 2 * PAGE, false, &view), KERN_INVALID_ARGUMENT);
    CHECK_EQUAL(mach_make_memory_entry_64(SELF, &size, 0, VM_PROT_READ, &narrower, entry), 0);
    CHECK_EQUAL(map_entry(narrower, 0, false, &view), KERN_INVALID_RIGHT);
    CHECK_EQUAL(vm_map(SELF, (vm_address_t *)&view, PAGE, 0, VM_FLAGS_ANYWHERE, narrower, PAGE,
                       false, VM_PROT_READ, VM_PROT_READ, VM_INHERIT_NONE),
                0);
    CHECK(strcmp(view, "two") == 0 && protection_at(view) == VM_PROT_READ);
    CHECK_EQUAL(mach_port_deallocate(SELF, entry), 0);
    CHECK_EQUAL(map_entry(entry, 0, false, &view), KERN_INVALID_OBJECT);

    CHECK_EQUAL(mach_make_memory_entry_64(SELF, &size, 0, MAP_MEM_NAMED_CREATE | VM_PROT_DEFAULT,
                                          &entry, MACH_PORT_NULL),
                0);
    CHECK(map_entry(entry, 0, false, &view) == 0 && map_entry(entry, 0, false, &original) == 0);
    view[9] = 9;
    CHECK_EQUAL(original[9], 9);
}

static void check_inheritance() {
    char *shared = allocate(1), *copied = allocate(1);
    shared[1] = 1;
    char *mapped[2] = {};
    for (vm_inherit_t how = VM_INHERIT_SHARE; how <= VM_INHERIT_COPY; how++)
        CHECK_EQUAL(vm_map(SELF, (vm_address_t *)&mapped[how], PAGE, 0, VM_FLAGS_ANYWHERE,
                           MACH_PORT_NULL, 0, false, VM_PROT_DEFAULT, VM_PROT_ALL, how),
                    0);
    CHECK_EQUAL(vm_inherit(SELF, (vm_address_t)shared, PAGE, VM_INHERIT_SHARE), 0);
    pid_t child = fork();
    if (child == 0) {
        *shared = *copied = *mapped[VM_INHERIT_SHARE] = *mapped[VM_INHERIT_COPY] = 7;
        _exit(0);
    }
    CHECK_EQUAL(waitpid(child, nullptr, 0), child);
    CHECK(shared[0] == 7 && shared[1] == 1 && *copied == 0);
    CHECK(*mapped[VM_INHERIT_SHARE] == 7 && *mapped[VM_INHERIT_COPY] == 0);
}

int main() {
    CHECK(vm_page_size == (vm_size_t)getpagesize() && vm_page_mask == PAGE - 1);
    CHECK_EQUAL(1 << vm_page_shift, PAGE);
    check_placement();
    check_regions();
    check_copying();
    check_remapping();
    check_entries();
    check_inheritance();
}
