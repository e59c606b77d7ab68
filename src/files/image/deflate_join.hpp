#pragma once

#include <string>
#include <string_view>

namespace tileloom::formats {

/// A whole DEFLATE stream (RFC 1951), changed so that another can follow it as one stream: its last
/// block stops being final, and an empty block pads it to a whole byte.
///
/// libdeflate cannot leave a stream open by itself. `deflated` must be valid, as its output is.
std::string left_open(std::string_view deflated);

}  // namespace tileloom::formats
