// The bytes that vis writes as a backslash and a letter, and those letters.
#pragma once

#define ESCAPED_BYTES "\n\r\b\a\v\t\f "
#define ESCAPE_LETTERS "nrbavtfs"
