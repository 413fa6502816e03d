// A stand-in for the NVIDIA driver's library, with one card that the environment describes.
#include <stdlib.h>
#include <string.h>

static int setting(const char* name, int usual) {
  const char* text = getenv(name);
  return text ? atoi(text) : usual;
}

int cuInit(unsigned flags) { return 0; }
int cuDeviceGet(int* device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetName(char* name, int size, int device) { return strcpy(name, "Test card"), 0; }
int cuDeviceTotalMem_v2(size_t* bytes, int device) { return *bytes = 16ull << 30, 0; }
int cuDriverGetVersion(int* version) { return *version = setting("FAKE_DRIVER", 13000), 0; }
int cuDeviceGetUuid(char* uuid, int device) { return memset(uuid, 1, 16), 0; }

int cuDeviceGetUuid_v2(char* uuid, int device) {
  return memset(uuid, setting("FAKE_SLICES", 0) ? 2 + device : 1, 16), 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int arch = setting("FAKE_ARCH", 80);
  *value = attribute == 20   ? setting("FAKE_COMPUTE_MODE", 0)
           : attribute == 75 ? arch / 10
           : attribute == 76 ? arch % 10
                             : 1;
  return 0;
}
