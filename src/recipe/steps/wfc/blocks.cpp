#include "steps/wfc/blocks.hpp"

namespace tileloom::recipe {

Rect blocks_within(Rect area, std::int32_t scale, Point offset) {
    const Rect cells = Rect::at(area.origin() - offset, area.size());
    const Point first{floor_div(cells.x + scale - 1, scale), floor_div(cells.y + scale - 1, scale)};
    return {first.x, first.y, std::max(floor_div(cells.x + cells.width, scale) - first.x, 0),
            std::max(floor_div(cells.y + cells.height, scale) - first.y, 0)};
}

WfcBlocks::WfcBlocks(const SteeredWfc& settings, const rules::Board& board, Point origin, Rect map,
                     const Job& job)
    : settings_(settings), board_(board), job_(job), origin_(origin), map_(map), blocks_(map) {
    if (settings.where && !blocks_.empty()) find_blocks_to_solve(*settings.where);
}

Rect WfcBlocks::cells_of(Rect blocks) const {
    const std::int32_t scale = settings_.scale;
    return Rect::at(origin_ + Point{blocks.x * scale, blocks.y * scale},
                    {blocks.width * scale, blocks.height * scale});
}

template <typename CodeOf>
BlockCodes WfcBlocks::code_blocks(CodeOf code_of) const {
    BlockCodes codes(blocks_);
    job_.for_each(blocks_.height, [&](std::size_t row) {
        Point block{blocks_.x, blocks_.y + static_cast<std::int32_t>(row)};
        for (std::uint16_t& code : codes.row(block.y)) {
            code = code_of(block);
            ++block.x;
        }
    });
    return codes;
}

BlockCodes WfcBlocks::blocks_holding(const rules::Matcher& matcher, std::uint8_t wanted) const {
    rules::Mask mask(cells());
    rules::for_each_block(mask.area(), job_, [&](Rect part) {
        std::array<std::uint8_t, rules::block_cells> buffer;
        const auto matches = std::span(buffer).first(part.size().area());
        matcher.fill(board_, part, matches);
        mask.write(part, matches);
        return std::uint64_t{0};
    });
    return code_blocks([&](Point block) -> std::uint16_t {
        const Rect cells = cells_of(Rect::at(block, {1, 1}));
        for (std::int32_t y = cells.y; y < cells.bottom(); ++y) {
            const std::span row(&mask[{cells.x, y}], cells.width);
            if (std::ranges::find(row, wanted) != row.end()) return 1;
        }
        return 0;
    });
}

void WfcBlocks::find_blocks_to_solve(const rules::Matcher& where) {
    left_alone_ = blocks_holding(where, 0);
    blocks_ = {};
    for (std::int32_t y = map_.y; y < map_.bottom(); ++y) {
        const auto row = left_alone_.row(y);
        const auto first = std::ranges::find(row, 0);
        if (first == row.end()) continue;
        const auto end = std::ranges::find(row.rbegin(), row.rend(), 0).base();
        const auto x = static_cast<std::int32_t>(map_.x + (first - row.begin()));
        blocks_ = enclosing(blocks_, Rect{x, y, static_cast<std::int32_t>(end - first), 1});
    }
}

bool WfcBlocks::is_solved(Point block) const {
    return map_.contains(block) && (!settings_.where || left_alone_[block] == 0);
}

BlockCodes WfcBlocks::code_factor(const rules::Filter& factor, FactorRounding rounding) const {
    const std::int32_t scale = settings_.scale;
    const Point middle = origin_ + Point{scale / 2, scale / 2};
    BlockCodes codes(blocks_);
    rules::for_each_block(cells_of(blocks_), job_, [&](Rect cells) {
        rules::Raster<float> values(cells);
        factor.fill(board_, cells, values.cells());
        // The blocks whose middle is among `cells`.
        const Rect blocks = blocks_within(
            {cells.x, cells.y, cells.width + scale - 1, cells.height + scale - 1}, scale, middle);
        for (std::int32_t y = blocks.y; y < blocks.bottom(); ++y) {
            for (std::int32_t x = blocks.x; x < blocks.right(); ++x)
                codes[{x, y}] = rounding.code_of(values[middle + Point{x * scale, y * scale}]);
        }
        return std::uint64_t{0};
    });
    return codes;
}

BlockCodes WfcBlocks::code_edges() const {
    return code_blocks([&](Point block) {
        if (!is_solved(block)) return not_solved;
        unsigned code = 0;
        for (const Side side : all_sides) {
            if (!is_solved(block + step(side))) code |= faces_outside(side);
            if (!map_.contains(block + step(side))) code |= faces_border(side);
        }
        return static_cast<std::uint16_t>(code);
    });
}

}  // namespace tileloom::recipe
