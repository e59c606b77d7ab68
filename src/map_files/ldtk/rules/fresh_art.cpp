#include <tileloom/map_files/fresh_art.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/dress_rules.hpp>
#include <tileloom/map/copy.hpp>

#include "ldtk/rules/project_rules.hpp"

namespace tileloom {
namespace {

bool has_stale_art(const Map& map, const Layer& whole) {
    const formats::ldtk::LayerNotes* notes = formats::ldtk::layer_notes_of(whole);
    return notes != nullptr && is_stale(map, *notes);
}

/// One for each stale layer that must not be drawn again.
std::vector<Error> refusals_to_redraw(const Map& map) {
    std::vector<Error> refusals;
    for (const Layer& whole : map.layers()) {
        if (!has_stale_art(map, whole) ||
            !formats::ldtk::layer_notes_of(whole)->is_painted_over(map, whole))
            continue;
        refusals.emplace_back(
            ErrorCode::invalid_input,
            "the auto-layer " + in_quotes(whole.name) +
                " cannot follow its IntGrid, since its tiles were changed by hand",
            "paint on a layer of your own; \"dress\" draws this one anew, without those changes");
    }
    return refusals;
}

Result<bool> redraw_stale_layers(Map& map, const Job& job) {
    // A map may hold the layers of several projects, and each round serves one.
    for (bool has_drawn = false;; has_drawn = true) {
        const auto rules = formats::ldtk::ProjectRules::of(map, true);
        if (!rules) return rules.error();
        if (!*rules) return has_drawn;
        auto bound = bind_rules(**rules, map, {});
        const auto drawn = bound ? draw_layers(**rules, map, *bound, job) : bound.error();
        if (!drawn) return drawn.error();
    }
}

}  // namespace

Result<bool> refresh_dressing(Map& map, const Job& job) {
    const std::vector<Error> refusals = refusals_to_redraw(map);
    if (!refusals.empty()) return refusals.front();
    return redraw_stale_layers(map, job);
}

Status formats::freshen_art(Map& map, std::vector<Diagnostic>& warnings, const Job& job) {
    std::vector<Error> faults = refusals_to_redraw(map);
    if (const Result<bool> drawn = redraw_stale_layers(map, job); !drawn) {
        if (job.stop.stop_requested()) return drawn.error();
        faults.emplace_back(drawn.error())
            .message.insert(0,
                            "an auto-layer keeps its old tiles, since its rules cannot be run: ");
    }
    for (const Error& fault : faults) warnings.emplace_back(fault).severity = Severity::warning;
    return {};
}

Result<std::span<const Map>> formats::with_fresh_art(std::span<const Map> maps,
                                                     std::vector<Map>& copies,
                                                     std::vector<Diagnostic>& warnings,
                                                     const Job& job) {
    const auto is_stale = [](const Map& map) {
        return std::ranges::any_of(map.layers(),
                                   [&](const Layer& whole) { return has_stale_art(map, whole); });
    };
    if (std::ranges::none_of(maps, is_stale)) return maps;
    for (const Map& map : maps) {
        Result<Map> copy = copy_of(map);
        if (const Status fresh = copy ? freshen_art(*copy, warnings, job) : copy.error(); !fresh)
            return fresh.error();
        copies.push_back(*std::move(copy));
    }
    return std::span<const Map>(copies);
}

}  // namespace tileloom
