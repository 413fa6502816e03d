#include "simulator/decode/loaded_module.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace warplab::sim {
namespace {

std::string normal(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().string();
}

// The toolkit's thin wrappers, such as atomicAdd and __shfl_sync, are part of the language.
bool holds_intrinsics(std::string_view path) {
  return path.ends_with("_intrinsics.hpp") || path.ends_with("_functions.hpp") ||
         path.ends_with("_functions.h") || path.ends_with("/mma.hpp") ||
         path.ends_with("/cuda_pipeline_helpers.h") ||
         path.ends_with("/cuda_pipeline_primitives.h") ||
         path.find("/__ptx/") != std::string_view::npos;
}

}  // namespace

std::vector<SourcePlace> resolve_places(const ptx::Module& module,
                                        const std::vector<std::string>& library_dirs) {
  std::map<int, std::string> user_files;
  std::set<int> intrinsic_files;
  for (const auto& [index, spelling] : module.files) {
    const std::string path = normal(spelling);
    const auto holds_it = [&](const std::string& dir) { return path.starts_with(normal(dir)); };
    if (std::ranges::none_of(library_dirs, holds_it)) user_files[index] = path;
    if (holds_intrinsics(path)) intrinsic_files.insert(index);
  }

  std::vector<SourcePlace> places;
  places.reserve(module.spots.size());
  for (const ptx::Spot& spot : module.spots) {
    const auto file = user_files.find(spot.file);
    if (file != user_files.end()) {
      places.push_back({{file->second, spot.line}, false});
    } else {
      SourcePlace caller = spot.inlined_at < 0 ? SourcePlace{{}, true} : places[spot.inlined_at];
      caller.in_library |= !intrinsic_files.contains(spot.file);
      places.push_back(std::move(caller));
    }
  }
  return places;
}

}  // namespace warplab::sim
