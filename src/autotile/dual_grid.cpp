#include <tileloom/autotile/autotile.hpp>

#include <utility>

#include <tileloom/autotile/corner_fit.hpp>
#include <tileloom/autotile/wang_tables.hpp>
#include <tileloom/core/cells_in.hpp>

#include "lattice.hpp"
#include "missing_cases.hpp"
#include "patterns.hpp"

namespace tileloom {
namespace {

Status check_dual(const TileLayer& data, const TileLayer& display, const WangSet& set) {
    if (&data == &display)
        return Error(ErrorCode::invalid_input, "a dual grid needs two different layers");
    if (set.kind() != WangKind::corner)
        return Error(ErrorCode::invalid_input, "a dual grid needs a corner set");
    for (const TileLayer* layer : {&data, &display}) {
        if (Status grid = detail::check_has_dual(layer->projection()); !grid) return grid;
    }
    return set.check(display.tilesets());
}

class DualPass {
public:
    DualPass(const TileLayer& data, TileLayer& display, const WangSet& set,
             const AutotileOptions& options)
        : data_(data), display_(display), set_(set), options_(options) {}

    void draw(Rect area) {
        tiles_.resize(static_cast<std::size_t>(area.size().area()));
        display_.read(area, tiles_);
        auto stored = tiles_.begin();
        for (const Point offset : CellsIn(area.size())) {
            const Tile tile = tile_for(area.origin() + offset);
            changed_ += std::exchange(*stored++, tile) != tile ? 1 : 0;
        }
        static_cast<void>(display_.write(area, tiles_));
    }

    AutotileReport report() const { return {changed_, missing_.list()}; }

private:
    Tile tile_for(Point cell) {
        bool has_data = false;
        const TerrainPattern corners = detail::dual_pattern([&](Point offset) {
            const auto source = detail::under_dual(data_, cell, offset, options_.outside_is_same);
            const Tile tile = source ? data_.tile_at(*source) : Tile{};
            if (tile.empty()) return false;
            has_data = true;
            return options_.match ? options_.match(tile, *source) : tables_.is_member(tile);
        });
        const std::uint8_t mask = detail::mask_where(WangKind::corner, corners, 1);
        // A terrain that lies on top of others has nothing to draw where it is absent.
        if (!has_data || (mask == 0 && !tables_.masks[mask])) return {};
        if (!tables_.masks[mask]) missing_.add(set_, mask, cell);
        return tables_.variants[mask].pick(cell, options_.seed);
    }

    const TileLayer& data_;
    TileLayer& display_;
    const WangSet& set_;
    const detail::WangTables& tables_ = detail::WangTables::of(set_);
    const AutotileOptions& options_;
    std::uint64_t changed_ = 0;
    detail::MissingCases missing_;
    std::vector<Tile> tiles_;
};

}  // namespace

Result<AutotileReport> autotile_dual(const TileLayer& data, TileLayer& display, const WangSet& set,
                                     const AutotileOptions& options) {
    if (const Status usable = check_dual(data, display, set); !usable) return usable.error();
    DualPass pass(data, display, set, options);
    for (const Rect area : detail::chunks_near(display, data, 0, 1)) pass.draw(area);
    return pass.report();
}

Result<AutotileReport> refresh_dual_cell(const TileLayer& data, TileLayer& display, Point cell,
                                         const WangSet& set, const AutotileOptions& options) {
    if (const Status usable = check_dual(data, display, set); !usable) return usable.error();
    DualPass pass(data, display, set, options);
    pass.draw(detail::grown_within(display, Rect::at(cell, {1, 1}), 0, 1));
    return pass.report();
}

}  // namespace tileloom
