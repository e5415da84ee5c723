#pragma once

void threads_adopt_main_thread();
