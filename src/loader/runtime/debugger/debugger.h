// Tells gdb about the images, through the interface that it has for code from a JIT compiler.
#pragma once

// Both need the state lock once there are threads, and do nothing unless there is a debugger.
void show_new_images_to_debugger();
void hide_dying_images_from_debugger();
