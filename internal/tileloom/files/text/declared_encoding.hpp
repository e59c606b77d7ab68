#pragma once

#include <string>

#include <tileloom/core/result.hpp>

namespace tileloom::formats {

/// Converts XML that declares an encoding such as windows-1251 to UTF-8. Any other text is
/// returned as it is.
Result<std::string> from_declared_encoding(std::string bytes);

}  // namespace tileloom::formats
