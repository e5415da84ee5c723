// For the targets that use the loader. Whatever an input names, they reach only files in the
// working directory.
#pragma once

// Does to the inspected images all that a launch does before it runs their code, and forgets them.
void link_inspected_images();
