/* Open MPI's way to ask whether buffers may be in device memory. Here they may. */
#pragma once

#include <mpi.h>
