#pragma once

// The program's `environ`.
char **program_environment();
