#pragma once

#include <string>

namespace tileloom::formats {

/// Changes a whole DEFLATE stream (RFC 1951) so that another can follow it as one stream: its last
/// block stops being final, and an empty block pads it to a whole byte.
///
/// libdeflate cannot leave a stream open by itself. `stream` must be valid, as its output is.
void leave_deflate_open(std::string& stream);

}  // namespace tileloom::formats
