#include "steps/stamps/piece_promises.hpp"

#include <algorithm>
#include <map>

#include <tileloom/rules/regions.hpp>

namespace tileloom::recipe {
namespace {

/// The topmost layer that any of the tiles draws on. Lower layers hold only their ground.
std::optional<rules::Labels> top_layer_of(const Scope& scope, const SteeredWfc& settings,
                                          const WfcTileList& tiles) {
    std::set<std::uint32_t> drawn;
    for (const wfc::TileIndex tile : tiles) {
        for (const auto& entry : settings.stamps[tile].labels) drawn.insert(entry.layer.index);
    }
    std::optional<rules::Labels> top;
    for (const auto& layer : scope.layers) {
        if (drawn.contains(layer.second.index)) top = layer.second;
    }
    return top;
}

void note_count(const Step& step, const wfc::Constraints::Count& count, SteeredWfc& settings) {
    const bool in_patches = step.has("at");
    if (count.least == 0 || (in_patches && count.least != count.most)) return;
    CountPromise promise{count.name, step.scope.scratch_tag()};
    if (!in_patches) promise.least = count.least;
    promise.scale = settings.scale;
    std::set<rules::Part> tags;
    for (const wfc::TileIndex tile : count.tiles) {
        rules::Stamp& stamp = settings.stamps[tile];
        for (const rules::Marker& marker : stamp.markers) promise.markers.insert(marker.type);
        for (const rules::Stamp::TagCell& entry : stamp.tags) tags.insert(entry.tag);
        stamp.tags.push_back({{}, promise.corners});
    }
    promise.tags.assign(tags.begin(), tags.end());
    if (promise.markers.empty()) promise.layer = top_layer_of(step.scope, settings, count.tiles);
    step.scope.notes.promises.emplace_back(std::move(promise));
}

}  // namespace

void note_enclosures(const Step& step, const rules::Stamp& piece) {
    std::map<std::uint32_t, rules::Mask> not_cleared;
    for (const rules::Stamp::TagCell& entry : piece.tags) {
        if (entry.value && !not_cleared.contains(entry.tag.index)) continue;
        const auto [layer, is_new] =
            not_cleared.try_emplace(entry.tag.index, grown(Rect::at({}, piece.size), 1));
        if (is_new) std::ranges::fill(layer->second.cells(), 1);
        layer->second[entry.cell] = entry.value ? 1 : 0;
    }
    for (const auto& [tag, cells] : not_cleared) {
        if (rules::count_regions(cells) > 1) step.scope.notes.seals.push_back({tag});
    }
}

void note_wfc_promises(const Step& step, SteeredWfc& settings) {
    if (step.scope.endless || step.scope.failed()) return;
    for (const wfc::Constraints::Count& count : settings.counts) {
        if (!settings.sketch) note_count(step, count, settings);
    }
    for (const SteeredWfc::Way& way : settings.ways) {
        const rules::Tag tag{step.scope.names.at(way.walk.name).index};
        if (way.walk.connected) {
            step.scope.notes.promises.emplace_back(RegionPromise{tag, tag});
        } else {
            const std::int32_t scale = step.has("at") ? 1 : settings.scale;
            step.scope.notes.promises.emplace_back(
                PathPromise{tag, way.cells, way.at, scale, settings.offset});
        }
    }
}

}  // namespace tileloom::recipe
