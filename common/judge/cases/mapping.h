// Keeps what an expectation found of each element, when the job asks for pictures.
#pragma once

#include <functional>

#include "common/judge/cases/buffer.h"

namespace warplab::judge {

// Adds the array's map to the running case, in place of an earlier one. Hidden cases get none.
void map_array(const Buffer& buffer, const std::function<bool(const Element&)>& is_at_fault,
               const std::function<Mismatch(const Element&)>& describe);

// Adds every element's expected and actual number to that map, if the job asks for images.
void map_values(const Buffer& buffer,
                const std::function<std::string(const Element&)>& describe_right);

}  // namespace warplab::judge
