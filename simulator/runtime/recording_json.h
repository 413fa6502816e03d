// The debugger's part of docs/judge-protocol.md.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "simulator/debug/recorder.h"

namespace warplab::sim::debug {

// From a job's `record` object.
RecordingRequest recording_request_from(const nlohmann::json& json);

void to_json(nlohmann::json& json, const Recording& recording);

}  // namespace warplab::sim::debug
