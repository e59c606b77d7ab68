#include "live_art.hpp"

#include <algorithm>

#include <tileloom/dress/auto_layers.hpp>
#include <tileloom/formats/dress_rules.hpp>
#include <tileloom/map/copy.hpp>

namespace tileloom::viewer {

Status LiveArt::dress(Map& map) {
    auto rules = dress_rules_of(map);
    if (!rules) return rules.error();
    rules_ = *std::move(rules);
    if (!rules_) return {};
    auto dresser = Dresser::create(map, *rules_);
    if (!dresser) return dresser.error();
    dresser_ = *std::move(dresser);
    return {};
}

Status LiveArt::start() {
    if (Status unharmed = check_not_painted_over(map_); !unharmed) return unharmed;
    dresser_.reset();
    copy_.reset();
    return dress(map_);
}

Status LiveArt::follow(const Layer& layer, Rect cells) {
    if (!dresser_ || copy_) return {};
    const Result<Rect> changed = dresser_->update(layer, cells);
    return changed ? Status() : changed.error();
}

std::vector<std::string> LiveArt::rules_at(Point cell) {
    if (!std::exchange(was_asked_, true) && !dresser_ &&
        std::ranges::any_of(map_.layers(), auto_layer_of)) {
        // Painting reports why rules cannot be run.
        auto copy = copy_of(map_);
        if (copy && !dress(copy_.emplace(*std::move(copy)))) copy_.reset();
    }
    std::vector<std::string> names;
    if (!dresser_ || !rules_) return names;
    for (const Dresser::Cause& cause : dresser_->why(cell))
        names.push_back(rules_->rules()[cause.rule].name);
    return names;
}

}  // namespace tileloom::viewer
