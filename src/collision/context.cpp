#include "context.hpp"

#include <algorithm>
#include <utility>

namespace tileloom::collision {

Context::Context(CollisionOptions options) : options_(std::move(options)) {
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

void Context::report(Error error) {
    if (status_) status_ = std::move(error);
}

Status Context::take_status() {
    return std::exchange(status_, {});
}

}  // namespace tileloom::collision
