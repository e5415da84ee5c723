// Loads the program and all that it depends on.
#pragma once

#include "loader/image.h"

// Checks what the kernel and dyld would check of a program, but for the few things that we allow.
[[nodiscard]] bool check_program(const struct macho *macho);

// Checks it, and maps it.
[[nodiscard]] bool load_program(const struct image_file *file);

// Loads DYLD_INSERT_LIBRARIES, and puts them ahead of the program in the list.
[[nodiscard]] bool load_inserted_libraries();

// The program's place in the list, which is also the number of inserted libraries.
size_t program_position();

// `outer` lends its run paths: for dlopen, the caller and the program.
[[nodiscard]] bool load_dependents(struct image *root, const struct requester *outer);

// The program's graph, then each inserted library's.
[[nodiscard]] bool load_launch_dependents();

// Sets `listed` on the images that the roots need and that do not have it yet, and appends them to
// `activated` in list order. A library that only delay-init links lead to is not needed.
[[nodiscard]] bool activate_images(struct image *const *roots, size_t count, image_list *activated);

// The same for a launch, whose roots are the program, inserted libraries and interposing ones.
[[nodiscard]] bool activate_launch_images(image_list *activated);

// Appends "\n  Referenced from: <UUID> PATH" to the failure. Returns false.
bool fail_referenced_from(const struct image *image);

// For a tool that reports every missing library. While set, it is told of each with the failure,
// and loading goes on without that library.
extern void (*on_missing_library)(const struct image *client, const char *name);
