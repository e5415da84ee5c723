// Folders whose contents no other user can change.
#pragma once

#include <limits.h>

enum user_folder { USER_FOLDER_CACHE, USER_FOLDER_TEMPORARY };

// Makes the folder if need be, and gives its real path. False if another user could replace it.
bool user_folder(enum user_folder kind, char path[PATH_MAX]);

// Extends the path of such a folder.
bool make_private_subfolder(char path[PATH_MAX], const char *name);
