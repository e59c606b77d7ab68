#include "ldtk/draft.hpp"

#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include "json/members.hpp"
#include "ldtk/upgrade.hpp"

namespace tileloom::formats::ldtk {
namespace {

constexpr std::pair<int, int> oldest_kept{1, 0};
constexpr std::pair<int, int> written_version{1, 5};

const ProjectNotes* origin_of(std::span<const Map> maps, const Notes& file_notes) {
    const auto* project = dynamic_cast<const ProjectNotes*>(file_notes.get());
    for (auto map = maps.begin(); project == nullptr && map != maps.end(); ++map) {
        if (const auto* level = dynamic_cast<const LevelNotes*>(map->notes.get()))
            project = level->project.get();
    }
    return project != nullptr && project->version >= oldest_kept ? project : nullptr;
}

std::int64_t most_values_for(std::span<const Map> maps) {
    std::int64_t most = std::int64_t{4096} * 4096;
    for (const Map& map : maps) {
        for (const Layer& layer : map.layers()) {
            if (layer.values()) most = std::max(most, 16 * layer.values()->values.size().area());
        }
    }
    return most;
}

}  // namespace

Draft::Draft(std::span<const Map> maps, const Notes& file_notes, Saving& shared)
    : saving(shared),
      iids(maps),
      origin(origin_of(maps, file_notes)),
      most_values(most_values_for(maps)) {
    if (origin) {
        settings = origin->members;
        convert_paths(settings, [&](const std::string& path) { return saving.reference_to(path); });
        next_uid_ = whole_at(settings, "nextUid");
        for (const json::Member& member : settings) reserve_uids(member.value);
        adopt_definitions(copy_without(*json::find(settings, "defs"), {}), *this);
        if (origin->version < written_version) {
            json::erase(settings, "__header__");
            json::set(settings, "jsonVersion", Blanks::version);
        }
    }
    conform("project", settings);
    for (const Map& map : maps) {
        if (const auto* level = kept(map.notes))
            next_uid_ = std::max(next_uid_, whole_at(level->members, "uid") + 1);
    }
}

void Draft::reserve_uids(const json::Value& value) {
    if (const auto* items = value.as<json::Array>()) {
        for (const json::Value& item : *items) reserve_uids(item);
    } else if (const auto* members = value.as<json::Object>()) {
        next_uid_ = std::max(next_uid_, whole_at(*members, "uid", -1) + 1);
        for (const json::Member& member : *members) reserve_uids(member.value);
    }
}

/// An unknown member of an older project is an obsolete one, which the schema forbids.
void Draft::conform(std::string_view kind, json::Object& object) const {
    if (origin != nullptr && origin->version < written_version) blanks.prune(kind, object);
    blanks.complete(kind, object);
}

Uid Draft::level_uid(const json::Object& members) {
    const Uid uid = whole_at(members, "uid", -1);
    return uid >= 0 && level_uids_.insert(uid).second ? uid : new_uid();
}

json::Object& Draft::define(Definitions& list, std::string_view kind, const std::string& name,
                            json::Object members) {
    std::set<std::string> names;
    for (const json::Object& other : list) names.insert(text_at(other, "identifier"));
    std::size_t attempt = 0;
    while (names.contains(numbered(name, attempt))) ++attempt;
    assign(members, {{"identifier", numbered(name, attempt)}, {"uid", new_uid()}});
    return list.emplace_back(blanks.make(kind, std::move(members)));
}

void Draft::lose_notes(const Notes& notes, std::string_view place) {
    if (!notes || kept(notes) != nullptr) return;
    for (const std::string& content : notes->contents)
        saving.lose("the project is written without " + content, place);
}

Point Draft::to_pixel(Vec2 position, std::string_view place) {
    const Point nearest = floor_to_point(position + Vec2{0.5, 0.5});
    const Point pixel{std::clamp(nearest.x, -max_pixel, max_pixel),
                      std::clamp(nearest.y, -max_pixel, max_pixel)};
    const Vec2 error = to_vec2(pixel) - position;
    if (pixel != nearest) {
        saving.lose(fmt::format("positions and sizes are limited to {} pixels", max_pixel), place);
    } else if (std::abs(error.x) + std::abs(error.y) > 1e-6) {
        saving.lose("LDtk counts whole pixels, so positions and sizes are rounded", place);
    }
    return pixel;
}

json::Object* find_definition(Definitions& list, std::string_view name) {
    const auto found = std::ranges::find(
        list, name, [](const json::Object& item) { return text_at(item, "identifier"); });
    return found == list.end() ? nullptr : &*found;
}

json::Object* find_definition(Definitions& list, Uid uid) {
    const auto found = std::ranges::find(
        list, uid, [](const json::Object& item) { return whole_at(item, "uid"); });
    return found == list.end() ? nullptr : &*found;
}

std::string numbered(const std::string& name, std::size_t attempt) {
    return attempt == 0 ? name : fmt::format("{}_{}", name, attempt + 1);
}

std::string place_named(std::string_view kind, std::string_view name) {
    return fmt::format("{} {}", kind, in_quotes(name));
}

std::string spell_rgb(Color color) {
    return fmt::format("#{:02X}{:02X}{:02X}", color.r, color.g, color.b);
}

json::Array pair_of(Point point) {
    return {point.x, point.y};
}

}  // namespace tileloom::formats::ldtk
