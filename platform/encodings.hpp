#pragma once

#include <optional>
#include <string>

namespace tileloom::platform {

/// `encoding` is a name in lower case, as XML declares it. Nothing if the system does not know it,
/// or the bytes are not in it.
std::optional<std::string> decode_to_utf8(const std::string& encoding, std::string bytes);

}  // namespace tileloom::platform
