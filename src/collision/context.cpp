#include "context.hpp"

#include <algorithm>
#include <utility>

#include <tileloom/core/job.hpp>

namespace tileloom::collision {

Context::Context(CollisionOptions options, Product product, std::stop_token stop)
    : options_(std::move(options)), product_(product), stop_(std::move(stop)) {
    if (!options_.region) return;
    // Cells past the last coordinate do not exist.
    const auto fit = [](std::int32_t start, std::int32_t length) {
        return start > 0 ? std::min(length, INT32_MAX - start + 1) : length;
    };
    Rect& region = *options_.region;
    region = {region.x, region.y, fit(region.x, region.width), fit(region.y, region.height)};
}

Surface Context::surface_of(const std::string& class_name, std::optional<bool> marked) {
    const auto alias = options_.aliases.find(class_name);
    const std::string& name = alias == options_.aliases.end() ? class_name : alias->second;
    const auto [entry, is_new] =
        class_numbers_.try_emplace(name, static_cast<std::uint32_t>(classes_.size()));
    if (is_new) classes_.push_back(name);
    const bool listed = std::ranges::count(options_.one_way_classes, class_name) > 0;
    return entry->second * 2 + (marked.value_or(listed) ? 1 : 0);
}

std::optional<bool> Context::is_marker(const Layer& layer) const {
    const auto known = markers_.find({&layer, layer.id()});
    return known == markers_.end() ? std::nullopt : std::optional(known->second);
}

void Context::set_marker(const Layer& layer, bool is_marker) {
    markers_[{&layer, layer.id()}] = is_marker;
}

void Context::report(Error error) {
    if (status_) status_ = std::move(error);
}

Status Context::take_status() {
    if (is_stopped()) return cancellation();
    return std::exchange(status_, {});
}

}  // namespace tileloom::collision
