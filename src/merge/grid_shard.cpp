#include <charconv>

#include <fmt/core.h>

#include <tileloom/files/json/fields.hpp>
#include <tileloom/files/json/parser.hpp>
#include <tileloom/map_files/grid/grid_contents.hpp>

#include "shard.hpp"

namespace tileloom::merging {
namespace {

namespace json = formats::json;

/// Reads rows of whole numbers straight from the text: as values they would take 14 times the room.
class RowScanner {
public:
    RowScanner(const formats::SourceText& source, std::size_t offset)
        : source_(source), text_(source.text()), at_(offset) {}

    /// Each number must be from `least` to `most`, and is stored minus `least`.
    Result<rules::Raster<std::uint32_t>> read(Rect area, std::int64_t least, std::int64_t most) {
        const auto misshapen = [&] {
            return source_.error(
                at_, fmt::format("expected {} rows of {} whole numbers", area.height, area.width));
        };
        if (area.size().area() > std::ssize(text_) || !take('[')) return misshapen();
        rules::Raster<std::uint32_t> cells(area);
        for (std::int32_t y = 0; y < area.height; ++y) {
            char before = '[';
            if (y > 0 && !take(',')) return misshapen();
            for (std::uint32_t& cell : cells.row(area.y + y)) {
                std::int64_t number = 0;
                if (!take(std::exchange(before, ',')) || !take(number)) return misshapen();
                if (number < least || number > most)
                    return source_.error(
                        at_ - 1, fmt::format("{} is not from {} to {}", number, least, most));
                cell = static_cast<std::uint32_t>(number - least);
            }
            if (!take(']')) return misshapen();
        }
        if (!take(']')) return misshapen();
        return cells;
    }

private:
    void skip_space() {
        while (at_ < text_.size() && static_cast<unsigned char>(text_[at_]) <= ' ') ++at_;
    }
    bool take(char sign) {
        skip_space();
        if (at_ == text_.size() || text_[at_] != sign) return false;
        ++at_;
        return true;
    }
    bool take(std::int64_t& number) {
        skip_space();
        const auto [end, error] =
            std::from_chars(text_.data() + at_, text_.data() + text_.size(), number);
        at_ = static_cast<std::size_t>(end - text_.data());
        return error == std::errc{};
    }

    const formats::SourceText& source_;
    std::string_view text_;
    std::size_t at_;
};

/// Parses the seed from the text, since a `json::Value` holds no whole number past 2^63.
std::uint64_t seed_in(const json::Fields& grid) {
    std::uint64_t seed = 0;
    const std::string_view text = grid.source().text().substr(grid.peek("seed")->offset);
    if (std::from_chars(text.data(), text.data() + text.size(), seed).ec != std::errc{})
        grid.fail("seed", "the seed is not a whole number");
    return seed;
}

void add_plane(const json::Fields& owner, std::string_view key, std::string name,
               std::int64_t least, std::int64_t most, Shard& shard) {
    owner.require({key});
    if (owner.failed()) return;
    auto cells = RowScanner(owner.source(), owner.peek(key)->offset).read(shard.area, least, most);
    if (owner.check(key, cells)) shard.planes.push_back({std::move(name), *std::move(cells)});
}

void read_contents(json::Fields& grid, Shard& shard) {
    for (const json::Value& tile : grid.array("tiles")) {
        const auto* name = tile.as<std::string>();
        shard.legend.push_back(name != nullptr ? *name : std::string());
    }
    for (const json::Value& item : grid.array("layers")) {
        json::Fields layer = grid.nested(item);
        add_plane(layer, "rows", layer.text("name"), -1, std::ssize(shard.legend) - 1, shard);
    }
    shard.has_walkable = grid.has("walkable");
    if (shard.has_walkable) add_plane(grid, "walkable", "walkable", 0, 1, shard);
    for (const json::Value& item : grid.array("entities")) {
        json::Fields entity = grid.nested(item);
        shard.entities.push_back(
            {cell_of_entity(entity.text("id"), entity.text("class"),
                            {entity.number("x"), entity.number("y")}, shard.area),
             item});
    }
}

}  // namespace

Result<std::optional<Shard>> read_grid_shard(const formats::SourceText& source) {
    constexpr std::array<std::string_view, 2> bulk{"rows", "walkable"};
    const auto root = json::parse(source, bulk);
    if (!root) return root.error();
    json::Fault fault;
    json::Fields grid(*root, source, fault);
    if (!grid.has("tiles") || !grid.has("layers")) return std::optional<Shard>();
    if (!grid.has("rules_hash")) return not_a_window(source.file());
    grid.require({"version", "x", "y", "width", "height", "seed", "generator_version"});
    if (grid.integer("version") > formats::plain_grid_version)
        grid.fail("version", "this plain grid is from a later Tileloom", "upgrade Tileloom");
    if (fault) return fault.error();

    Shard shard{source.file(),
                {seed_in(grid), grid.text("rules_hash"), grid.integer("generator_version")},
                {grid.integer("x"), grid.integer("y"), grid.integer("width", 1, 1),
                 grid.integer("height", 1, 1)}};
    if (std::max(shard.area.right(), shard.area.bottom()) > INT32_MAX)
        grid.fail("width", "the grid passes the last cell");
    if (!fault) read_contents(grid, shard);
    if (fault) return fault.error();
    return std::optional(std::move(shard));
}

}  // namespace tileloom::merging
