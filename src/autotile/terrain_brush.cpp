#include <tileloom/autotile/terrain_brush.hpp>

#include <utility>

#include <tileloom/autotile/terrain_sheet.hpp>
#include <tileloom/core/text.hpp>

#include "lattice.hpp"
#include "stroke.hpp"

namespace tileloom {

Result<TerrainBrush> TerrainBrush::create(TileLayer& layer, TerrainSetId set,
                                          const BrushOptions& options) {
    if (const Status grid = detail::check_four_sided(layer.projection()); !grid)
        return grid.error();
    auto sheet = detail::TerrainSheet::create(layer, set, options.background);
    if (!sheet) return sheet.error();
    return TerrainBrush(layer, std::make_shared<detail::TerrainSheet>(*std::move(sheet)), options);
}

TerrainBrush::TerrainBrush(TileLayer& layer, std::shared_ptr<const detail::TerrainSheet> sheet,
                           const BrushOptions& options)
    : layer_(&layer),
      sheet_(std::move(sheet)),
      options_(options),
      background_(options.background ? *options.background : sheet_->usual_background()),
      spreads_(sheet_->colors_spread()) {}

Result<AutotileReport> TerrainBrush::paint(Point cell, std::uint8_t color) {
    if (const auto& bounds = layer_->bounds(); bounds && !bounds->contains(cell)) {
        return Error(ErrorCode::invalid_input, "cell " + to_string(cell) + " is outside the " +
                                                   to_string(bounds->size()) + " layer");
    }
    if (color != 0) {
        if (const Status shown = sheet_->check_color(color); !shown) return shown.error();
    }
    const std::int32_t radius = spreads_ ? reach : detail::join_radius;
    const Rect centre = Rect::at(cell, {1, 1});
    if (const Status fetched = detail::fetch_around(*layer_, {&centre, 1}, radius); !fetched)
        return fetched.error();
    detail::Stroke stroke(*layer_, *sheet_, cell, radius, options_.seed);
    if (spreads_) {
        detail::spread_color(stroke, color, background_);
    } else {
        const bool outside_is_same = options_.outside_is_same && layer_->bounds();
        detail::join_color(stroke, color, background_, outside_is_same);
    }
    return stroke.report();
}

}  // namespace tileloom
