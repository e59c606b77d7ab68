#include "problem.hpp"

#include <tileloom/core/text.hpp>

namespace tileloom::wfc {

Status check_size(Size size) {
    if (size.empty() || size.width > max_side || size.height > max_side ||
        size.area() > max_cells) {
        return Error(ErrorCode::invalid_input, "a map cannot be " + to_string(size),
                     "each side takes 1 to " + std::to_string(max_side) +
                         " cells, and the whole map at most " + std::to_string(max_cells));
    }
    return {};
}

Status check_effort(std::uint32_t effort) {
    if (effort < 1 || effort > max_effort) {
        return Error(ErrorCode::invalid_input, "effort must be from 1 to " +
                                                   std::to_string(max_effort) + ", not " +
                                                   std::to_string(effort));
    }
    return {};
}

Result<CellLimits> check_options(const Adjacency& adjacency, const SolveOptions& options) {
    const Size size = options.size;
    if (const Status sound = check_size(size); !sound) return sound.error();
    if (const Status sound = check_effort(options.effort); !sound) return sound.error();
    if (options.start && !Rect{0, 0, size.width, size.height}.contains(*options.start)) {
        return Error(ErrorCode::invalid_input, "the start cell " + to_string(*options.start) +
                                                   " is outside the " + to_string(size) + " map");
    }
    return CellLimits::resolve(adjacency, options.constraints, size, !options.wrap);
}

}  // namespace tileloom::wfc
