#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "language/term.hpp"

namespace tileloom::recipe {

class Call;

/// All there is to know of one function, operator or built-in name.
struct Function {
    enum class Nature : std::uint8_t {
        pure,     ///< Constant if its arguments are.
        local,    ///< It may differ from cell to cell, whatever its arguments.
        live,     ///< And it reads what steps write.
        measure,  ///< One value for the whole map.
    };

    /// "noise(scale, octaves?)": a question mark makes an argument optional, and dots repeat it.
    std::string_view signature;
    std::string_view about;  ///< Empty for an operator.
    Nature nature;
    Term (*compile)(Call& call);

    std::string_view name() const { return signature.substr(0, signature.find('(')); }
    bool is_plain_name() const { return name() == signature; }
    bool takes(std::size_t argument_count) const;
};

std::vector<Function> arithmetic_functions();
std::vector<Function> spatial_functions();
std::vector<Function> whole_map_functions();

/// Those of all the lists, in the order of the reference page.
const std::vector<Function>& functions();

}  // namespace tileloom::recipe
