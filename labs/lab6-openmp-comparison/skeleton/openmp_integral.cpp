#include "sine.h"

// Integrates taylor_sine(x, terms) from a to b by the trapezoid rule, with `steps` strips of equal
// width. There is at least one strip, and b may be less than a. The samples are shared among a team
// of OpenMP threads, whose size the caller chooses.
double integrate(double a, double b, int steps, int terms) {
  // TODO: Start from a serial loop, and share it out. That takes about 1 more line.
  return 0;
}
