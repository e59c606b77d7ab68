#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tileloom/core/geometry.hpp>
#include <tileloom/core/version.hpp>
#include <tileloom/files/text/text_output.hpp>

namespace tileloom::formats {

inline constexpr int plain_grid_version = 1;

/// Fills in a row of numbers, counting rows from 0.
using RowReader = std::function<void(std::int32_t y, std::span<std::int32_t> row)>;

template <typename Raster>
RowReader rows_of(const Raster& values, std::int32_t offset) {
    return [&values, offset](std::int32_t y, std::span<std::int32_t> row) {
        std::ranges::transform(values.row(values.area().y + y), row.begin(), [&](auto value) {
            return static_cast<std::int32_t>(value) + offset;
        });
    };
}

/// What a generated plain grid says.
struct GridContents {
    Rect area;
    std::uint64_t seed = 0;
    bool wrap = false;
    std::vector<std::string> tiles;
    int generator_version = tileloom::generator_version;
    std::vector<std::pair<std::string, RowReader>> layers;
    RowReader walkable;  ///< May be empty.
    std::size_t entity_count = 0;
    std::function<void(TextOutput&, std::size_t index)> write_entity;
    std::string_view rules_hash;  ///< Empty unless it is a window on an endless map.
};

Status write_contents(const GridContents& grid, const ByteSink& sink);
/// As a JSON list of lists, laid out with that white space.
void write_rows(TextOutput& out, Size size, const RowReader& read_row,
                std::string_view before_row = "\n      ", std::string_view before_end = "\n    ");

/// As CSV.
Status write_table(Size size, const RowReader& read_row, const ByteSink& sink);

}  // namespace tileloom::formats
