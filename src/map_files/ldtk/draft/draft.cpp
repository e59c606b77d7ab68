#include "ldtk/draft/draft.hpp"

#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/editor_text.hpp"

namespace tileloom::formats::ldtk {
namespace {

constexpr std::pair<int, int> written_version{1, 5};

const ProjectNotes* origin_of(std::span<const Map> maps, const Notes& file_notes) {
    const auto* project = dynamic_cast<const ProjectNotes*>(file_notes.get());
    for (auto map = maps.begin(); project == nullptr && map != maps.end(); ++map) {
        if (const auto* level = dynamic_cast<const LevelNotes*>(map->notes.get()))
            project = level->project.get();
    }
    return project != nullptr && project->version >= oldest_kept_version ? project : nullptr;
}

const Annex& annex_of(const ProjectNotes* project) {
    static const Annex none;
    return project ? project->annex : none;
}

json::Object settings_of(const ProjectNotes* project) {
    if (!project) return {};
    json::Object settings = project->members;
    upgrade_settings(settings, project->version);
    return settings;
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
      settings(settings_of(origin)),
      identifiers(maps, annex_of(origin), text_at(settings, "identifierStyle")),
      most_values(most_values_for(maps)),
      level_fields({}, false, identifiers) {
    if (origin) {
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
    if (origin != nullptr && origin->version < written_version) {
        // The order in which a later save would write them.
        for (const std::string_view key : {"worlds", "toc", "levels"}) {
            json::Value value = std::move(*json::find(settings, key));
            json::erase(settings, key);
            json::set(settings, key, std::move(value));
        }
    }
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

json::Object Draft::new_definition(std::string_view kind, const std::string& identifier,
                                   const std::string& name, json::Object members) {
    json::Object definition = blanks.make(kind, std::move(members));
    assign(definition, {{"identifier", identifier}, {"uid", new_uid()}});
    json::Value* documentation = json::find(definition, "doc");
    if (documentation != nullptr && name != identifier && !name.empty())
        *documentation = guard_text(name, TextPlace::note);
    return definition;
}

json::Array Draft::finish_fields() {
    Annex annex;
    identifiers.record_in(annex);
    for (json::Object& entity : entities.list())
        json::set(entity, "fieldDefs", entity_fields.at(&entity).take(annex_of(origin), annex));
    const std::string identifier = level_fields.has(std::string(annex_field))
                                       ? identifiers.fresh(NameKind::field, "_tileloom_names")
                                       : std::string(annex_field);
    json::Array fields = level_fields.take(annex_of(origin), annex);
    if (annex.empty()) return fields;
    const Uid uid = origin != nullptr && origin->annex_uid ? *origin->annex_uid : new_uid();
    fields.emplace_back(blanks.make(
        "fieldDefs",
        {{"identifier", identifier}, {"doc", annex.text()}, {"__type", "String"}, {"uid", uid}}));
    return fields;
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

SheetGrid sheet_grid_of(const json::Object& tileset) {
    const auto at = [&](std::string_view key, std::int32_t fallback) {
        return static_cast<std::int32_t>(whole_at(tileset, key, fallback));
    };
    return {{at("pxWid", 0), at("pxHei", 0)},
            at("tileGridSize", 16),
            at("padding", 0),
            at("spacing", 0)};
}

std::string shown_type_of(const json::Object& enumeration, bool is_list) {
    const bool is_local = text_at(enumeration, "externalRelPath").empty();
    const std::string type =
        (is_local ? "LocalEnum." : "ExternEnum.") + text_at(enumeration, "identifier");
    return is_list ? "Array<" + type + ">" : type;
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
