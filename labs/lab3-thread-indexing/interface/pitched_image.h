#pragma once

#include <warplab/interface.h>

#include <cstddef>

// The image may have more bytes than an int can count.
void invert(float* image, std::size_t pitch, int width, int height);
WARPLAB_FUNCTION(invert);
