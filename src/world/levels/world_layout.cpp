#include <tileloom/world/world_layout.hpp>

#include <algorithm>
#include <utility>

#include <tileloom/core/text.hpp>

namespace tileloom {

Result<WorldLayout> WorldLayout::create(std::vector<LevelInfo> levels, std::string name) {
    WorldLayout layout;
    for (std::size_t index = 0; index < levels.size(); ++index) {
        LevelInfo& level = levels[index];
        if (level.id.empty())
            return Error(ErrorCode::invalid_input, "level " + in_quotes(level.name) + " has no id");
        const auto [first, is_new] = layout.indices_.emplace(level.id, index);
        if (!is_new) {
            return Error(ErrorCode::invalid_input,
                         "the levels " + in_quotes(levels[first->second].name) + " and " +
                             in_quotes(level.name) + " both have the id " + in_quotes(level.id));
        }
        level.index = index;
        if (!level.bounds.empty()) layout.bounds_ = enclosing(layout.bounds_, level.bounds);
    }
    layout.name_ = std::move(name);
    layout.levels_ = std::move(levels);
    return layout;
}

const LevelInfo* WorldLayout::find(std::string_view id) const {
    const auto found = indices_.find(id);
    return found == indices_.end() ? nullptr : &levels_[found->second];
}

const LevelInfo* WorldLayout::find_by_name(std::string_view name) const {
    const auto found = std::ranges::find(levels_, name, &LevelInfo::name);
    return found == levels_.end() ? nullptr : &*found;
}

std::vector<const LevelInfo*> WorldLayout::neighbours_of(std::string_view id) const {
    std::vector<const LevelInfo*> found;
    const LevelInfo* level = find(id);
    if (!level) return found;
    for (const LevelInfo::Neighbour& neighbour : level->neighbours) {
        if (const LevelInfo* other = find(neighbour.id)) found.push_back(other);
    }
    return found;
}

std::vector<const LevelInfo*> WorldLayout::levels_in(Rect area) const {
    std::vector<const LevelInfo*> found;
    for (const LevelInfo& level : levels_) {
        if (!intersection(level.bounds, area).empty()) found.push_back(&level);
    }
    return found;
}

}  // namespace tileloom
