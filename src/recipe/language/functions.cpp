#include "language/functions.hpp"

#include <algorithm>

#include "language/type.hpp"

namespace tileloom::recipe {

bool Function::takes(std::size_t argument_count) const {
    const auto count_of = [&](char mark) {
        return static_cast<std::size_t>(std::ranges::count(signature, mark));
    };
    const std::size_t listed = is_plain_name() || signature.ends_with("()") ? 0 : count_of(',') + 1;
    return argument_count + count_of('?') >= listed &&
           (argument_count <= listed || count_of('.') > 0);
}

const std::vector<Function>& functions() {
    static const std::vector<Function> all =
        joined<Function>({arithmetic_functions(), spatial_functions(), whole_map_functions()});
    return all;
}

}  // namespace tileloom::recipe
