#include "shared.hpp"

#include <algorithm>
#include <map>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/render/canvas.hpp>

namespace tileloom::tools {

std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = weakly_canonical(absolute(path, error), error);
    return error ? path : real;
}

Status check_layer_name(std::span<const Map> maps, const std::string& name) {
    std::vector<std::string_view> names;
    for (const Map& map : maps) {
        for (const Layer& layer : map.layers()) names.push_back(layer.name);
    }
    if (std::ranges::count(names, name) > 0) return {};
    return Error(ErrorCode::invalid_input, "there is no layer " + in_quotes(name),
                 suggest(name, names));
}

StackedWorlds::StackedWorlds(std::span<Map> maps) {
    constexpr double gap = 48;  // Or the worlds' collision would join.
    const auto in_first_world = [&](const Map& map) {
        return map.place.world == maps.front().place.world;
    };
    if (std::ranges::all_of(maps, in_first_world)) return;
    std::map<std::string, Box> extents;
    for (const Map& map : maps) {
        const Box box = canvas_of({&map, 1});
        Box& extent = extents.try_emplace(map.place.world, box).first->second;
        extent = enclosing(extent, box);
    }
    std::map<std::string, double> shifts;
    double bottom = 0;
    for (Map& map : maps) {
        const Box extent = extents[map.place.world];
        const auto [shift, is_new] =
            shifts.try_emplace(map.place.world, shifts.empty() ? 0 : bottom + gap - extent.y);
        if (is_new) bottom = extent.bottom() + shift->second;
        old_positions_.emplace_back(&map, map.place.position);
        map.place.position = floor_to_point(to_vec2(map.place.position) + Vec2{0, shift->second});
    }
}

StackedWorlds::~StackedWorlds() {
    for (const auto& [map, position] : old_positions_) map->place.position = position;
}

}  // namespace tileloom::tools
