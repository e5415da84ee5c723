// Darwin's own additions to math.h.
#pragma once

double darwin___exp10(double exponent);
double darwin___sinpi(double half_turns);
double darwin___cospi(double half_turns);
double darwin___tanpi(double half_turns);
