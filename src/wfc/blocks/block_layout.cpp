#include "blocks/block_layout.hpp"

#include <algorithm>

namespace tileloom::wfc {
namespace {

std::vector<BlockSpan> cut(const BlockSpan& whole, std::int32_t length, std::int32_t margin) {
    std::int64_t count = (whole.length() + length - 1) / length;
    if (count == 1) return {whole};
    // Phases alternate, so a loop needs an even number of parts.
    if (whole.loops) count += count % 2;

    const auto boundary = [&](std::int64_t part) {
        return whole.begin + static_cast<std::int32_t>(part * whole.length() / count);
    };
    std::vector<BlockSpan> parts;
    for (std::int64_t part = 0; part < count; ++part) {
        BlockSpan span{boundary(part) - margin, boundary(part + 1) + margin,
                       std::max(boundary(part), whole.core_begin),
                       std::min(boundary(part + 1), whole.core_end)};
        if (!whole.loops) {
            span.begin = std::max(span.begin, whole.begin);
            span.end = std::min(span.end, whole.end);
        }
        parts.push_back(span);
    }
    return parts;
}

}  // namespace

Block whole_map_block(Size size, bool wrap) {
    return {{0, size.width, 0, size.width, wrap}, {0, size.height, 0, size.height, wrap}};
}

Phases cut_into_phases(const Block& block, std::int32_t length, std::int32_t margin) {
    const std::vector<BlockSpan> columns = cut(block.x, length, margin);
    const std::vector<BlockSpan> rows = cut(block.y, length, margin);
    Phases phases;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            phases[row % 2 * 2 + column % 2].push_back({columns[column], rows[row]});
        }
    }
    return phases;
}

}  // namespace tileloom::wfc
