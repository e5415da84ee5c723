#pragma once

// From now on, every thread's raw calls trap and are carried out.
void start_trapping();
