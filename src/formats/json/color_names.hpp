#pragma once

#include <string_view>

namespace tileloom::formats::json {

/// The hexadecimal digits of one of SVG's colour names, in any case and with any spaces, as Tiled
/// takes them. Empty if it is none.
std::string_view digits_of_color_name(std::string_view name);

}  // namespace tileloom::formats::json
