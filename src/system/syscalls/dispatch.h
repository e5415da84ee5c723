// Carries out a raw call with the function of libSystem that stands for it.
#pragma once

#include "arch/raw_calls.h"

void perform_raw_call(struct raw_call *call);

// Does nothing unless the request is one that does not return.
void perform_if_final(const struct raw_request *request);
