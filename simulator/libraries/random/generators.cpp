// The host API of cuRAND. NVIDIA's library can make each generator's numbers on the CPU, in the
// order that a card gives them. So a device generator is a host one here, and what it makes is
// queued for the device as a kernel's result would be.
#include <dlfcn.h>

#include <map>
#include <memory>
#include <mutex>

#include "simulator/libraries/calling.h"
#include "simulator/report/text.h"

namespace warplab::sim::libraries::random {
namespace {

using protocol::Element;
using runtime::client::Handle;
using std::size_t;
using Wide = unsigned long long;

enum Status {
  kOk = 0,
  kNotInitialized = 101,
  kAllocationFailed = 102,
  kTypeError = 103,
  kOutOfRange = 104,
  kLengthNotMultiple = 105,
  kLaunchFailure = 201,
};

struct Generator {
  bool is_for_device = false;
  Handle stream = 0;
};

std::recursive_mutex generators_lock;

std::map<void*, Generator>& generators() {
  static auto& all = *new std::map<void*, Generator>;
  return all;
}

template <class... Arguments>
int call_nvidias(const char* name, Arguments... arguments) {
  static void* const kLibrary = dlopen("libcurand.so.10", RTLD_NOW | RTLD_LOCAL);
  void* const function = kLibrary != nullptr ? dlsym(kLibrary, name) : nullptr;
  if (function == nullptr) refuse(text(name, " without NVIDIA's libcurand.so.10"));
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

int checked(const char* name, int status) {
  const auto fail = [&](const char* problem, const char* spelt, const char* advice) {
    report(Kind::InvalidCall, Gravity::ErrorUnlessChecked, text(name, ' ', problem),
           text("The call does nothing, and returns CURAND_STATUS_", spelt, '.'), advice);
    return status;
  };
  switch (status) {
    case kNotInitialized:
      return fail("is given a generator that was never created, or was destroyed",
                  "NOT_INITIALIZED", "Call curandCreateGenerator first.");
    case kTypeError:
      return fail("does not go with this type of generator", "TYPE_ERROR",
                  "Seeds are for pseudorandom generators, and dimensions for quasirandom ones.");
    case kOutOfRange:
      return fail("is given a value that is out of range", "OUT_OF_RANGE",
                  "Its manual gives the values that it takes.");
    case kLengthNotMultiple:
      return fail("cannot make this many numbers", "LENGTH_NOT_MULTIPLE",
                  "Normal numbers come in pairs, so ask for an even count. A quasirandom generator "
                  "needs a multiple of its dimensions.");
    default:
      return status;
  }
}

template <class... Arguments>
int use(const char* name, void* generator, Arguments... arguments) {
  const std::lock_guard lock(generators_lock);
  if (!generators().contains(generator)) return checked(name, kNotInitialized);
  return checked(name, call_nvidias(name, generator, arguments...));
}

int create(const char* name, void** generator, int type, bool is_for_device) {
  const std::lock_guard lock(generators_lock);
  const int status = checked(name, call_nvidias("curandCreateGeneratorHost", generator, type));
  if (status == kOk) generators()[*generator] = {is_for_device};
  return status;
}

// `element` gives only the size.
template <class... Arguments>
int generate(const char* name, Element element, void* generator, void* out, size_t count,
             Arguments... arguments) {
  const std::lock_guard lock(generators_lock);
  const auto found = generators().find(generator);
  if (found == generators().end() || !found->second.is_for_device) {
    if (!is_device_only(out) || found == generators().end()) {
      return use(name, generator, out, count, arguments...);
    }
    report(Kind::DevicePointerOnHost, Gravity::Error, text(name, " is given a device pointer"),
           "A generator from curandCreateGeneratorHost writes on the host, so a real program "
           "crashes here.",
           "Make the generator with curandCreateGenerator, or pass a host array.");
    return kLaunchFailure;
  }
  if (count == 0) return kOk;
  if (count > INT32_MAX) refuse(text(name, " for ", count, " numbers at once"));
  const std::unique_ptr<char[]> numbers(new (std::nothrow) char[count * size_of(element)]);
  if (numbers == nullptr) return kAllocationFailed;
  if (const int status = use(name, generator, numbers.get(), count, arguments...)) return status;
  protocol::LibraryCall call{.operation = protocol::Operation::Generate};
  set_name(call.name, name);
  call.operands[protocol::kA].address = to_word(numbers.get());
  call.operands[protocol::kOut] = {.name = {"outputPtr"},
                                   .place = protocol::Operand::Place::Device,
                                   .element = element,
                                   .address = to_word(out),
                                   .rows = static_cast<std::int64_t>(count)};
  return queue(call, found->second.stream) ? kOk : kLaunchFailure;
}

}  // namespace

extern "C" {

int curandCreateGenerator(void** generator, int type) {
  return create(__func__, generator, type, true);
}
int curandCreateGeneratorHost(void** generator, int type) {
  return create(__func__, generator, type, false);
}

int curandDestroyGenerator(void* generator) {
  const std::lock_guard lock(generators_lock);
  const int status = use(__func__, generator);
  generators().erase(generator);
  return status;
}

int curandSetStream(void* generator, Handle stream) {
  const std::lock_guard lock(generators_lock);
  if (!generators().contains(generator)) return checked(__func__, kNotInitialized);
  generators()[generator].stream = stream;
  return kOk;
}

int curandSetPseudoRandomGeneratorSeed(void* generator, Wide seed) {
  return use(__func__, generator, seed);
}
int curandSetGeneratorOffset(void* generator, Wide offset) {
  return use(__func__, generator, offset);
}
int curandSetGeneratorOrdering(void* generator, int order) {
  return use(__func__, generator, order);
}
int curandSetQuasiRandomGeneratorDimensions(void* generator, unsigned dimensions) {
  return use(__func__, generator, dimensions);
}
int curandGenerateSeeds(void* generator) { return use(__func__, generator); }

int curandGenerate(void* generator, void* out, size_t count) {
  return generate(__func__, Element::Int, generator, out, count);
}
int curandGenerateLongLong(void* generator, void* out, size_t count) {
  return generate(__func__, Element::Double, generator, out, count);
}
int curandGenerateUniform(void* generator, void* out, size_t count) {
  return generate(__func__, Element::Float, generator, out, count);
}
int curandGenerateUniformDouble(void* generator, void* out, size_t count) {
  return generate(__func__, Element::Double, generator, out, count);
}
int curandGenerateNormal(void* generator, void* out, size_t count, float mean, float spread) {
  return generate(__func__, Element::Float, generator, out, count, mean, spread);
}
int curandGenerateNormalDouble(void* generator, void* out, size_t count, double mean,
                               double spread) {
  return generate(__func__, Element::Double, generator, out, count, mean, spread);
}
int curandGenerateLogNormal(void* generator, void* out, size_t count, float mean, float spread) {
  return generate(__func__, Element::Float, generator, out, count, mean, spread);
}
int curandGenerateLogNormalDouble(void* generator, void* out, size_t count, double mean,
                                  double spread) {
  return generate(__func__, Element::Double, generator, out, count, mean, spread);
}
int curandGeneratePoisson(void* generator, void* out, size_t count, double lambda) {
  return generate(__func__, Element::Int, generator, out, count, lambda);
}

int curandGetVersion(int* version) { return call_nvidias(__func__, version); }
int curandGetProperty(int property, int* value) { return call_nvidias(__func__, property, value); }
int curandGetDirectionVectors32(void* vectors, int set) {
  return call_nvidias(__func__, vectors, set);
}
int curandGetDirectionVectors64(void* vectors, int set) {
  return call_nvidias(__func__, vectors, set);
}
int curandGetScrambleConstants32(void* constants) { return call_nvidias(__func__, constants); }
int curandGetScrambleConstants64(void* constants) { return call_nvidias(__func__, constants); }

}  // extern "C"
}  // namespace warplab::sim::libraries::random
