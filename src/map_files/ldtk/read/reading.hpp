#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/map_files/loading.hpp>

#include "ldtk/notes.hpp"
#include "ldtk/read/tilesets.hpp"

namespace tileloom::formats::ldtk {

struct LayerDefinition {
    std::string identifier;
    LayerKind kind = LayerKind::tiles;
    std::int32_t grid = 16;
    LayerStyle style;
    Vec2 tile_pivot;
    std::optional<Uid> tileset;
    std::map<std::int32_t, ValueLayer::Meaning> legend;
    bool has_rules = false;
};

LayerDefinition read_layer_definition(json::Fields& fields, std::int32_t default_grid,
                                      const Annex& annex);

struct EntityDefinition {
    std::string identifier;
    Size size{16, 16};
    Vec2 pivot;
    bool is_round = false;
};

struct TilesetDefinition {
    const json::Value* value = nullptr;
    std::string enum_name;  ///< Of its tiles' tags.
};

/// What a project defines. It never changes, so that loads of single levels can share it.
struct ProjectDefinitions {
    /// The document must outlive it.
    ProjectDefinitions(json::Fields project, Loading& loading);

    std::shared_ptr<ProjectNotes> notes;
    std::int32_t default_grid;
    std::optional<Color> default_background;
    std::map<Uid, LayerDefinition> layers;
    std::map<Uid, EntityDefinition> entities;
    std::map<Uid, TilesetDefinition> tilesets;
};

/// What the levels of a project share while they are read.
struct ProjectReading {
    std::string name_of(NameKind kind, const std::string& identifier) const {
        return definitions.notes->annex.name_of(kind, identifier);
    }

    /// Null, after reporting a fault at that member, if the project lacks it.
    TilesetSource* find_tileset(Uid uid, const json::Fields& user, std::string_view key);

    template <typename Kind>
    std::shared_ptr<Kind> make_notes(json::Object members) const {
        auto part = std::make_shared<Kind>();
        part->project = definitions.notes;
        part->members = std::move(members);
        return part;
    }

    const ProjectDefinitions& definitions;
    Loading& loading;
    const SourceText& source;  ///< Paths start from here, even those in a level's own file.
    std::map<Uid, TilesetSource> tilesets;  ///< Those that levels have used so far.
};

struct LevelReading {
    ProjectReading& project;
    Map& map;
    std::map<std::string, std::uint32_t> object_ids;  ///< By iid.
    std::uint32_t object_count = 0;
    /// Those that have rules, whose notes are finished once the level is.
    std::vector<std::pair<std::shared_ptr<LayerNotes>, std::shared_ptr<const CutSheet>>>
        auto_layers;
};

/// Nothing if the member is absent or null.
std::optional<Uid> read_uid(json::Fields& fields, std::string_view key);
/// The first numbers of a list, up to `count`, each within `max_pixel`. Zeros if it is absent.
std::array<double, 4> read_numbers(json::Fields& fields, std::string_view key, std::size_t count);
Vec2 read_pair(json::Fields& fields, std::string_view key);

/// From "LocalEnum.Item", "ExternEnum.Item" or "Enum(Item)". Empty for another type.
std::string enum_identifier_in(std::string_view type);
/// The `fieldInstances` of a level or an entity. An entity's name goes to `object_name`.
Properties read_fields(json::Fields& owner, LevelReading& level,
                       std::string* object_name = nullptr);
MapObject read_entity(json::Fields entity, LevelReading& level);
/// Adds the layer on top of the level's map.
void read_layer(json::Fields instance, LevelReading& level);
/// Nothing after a fault. `own_file` is how the project refers to a level that is not in it.
std::optional<Map> read_level(json::Fields fields, WorldPlace place, ProjectReading& project,
                              const std::string& own_file = {});

/// A level as the project lists it. Its layers may be in a file of their own.
struct ListedLevel {
    json::Fields fields;
    WorldPlace place;
    std::string name;

    bool is_external() const {
        return !fields.has("layerInstances") && fields.has("externalRelPath");
    }

    bool is_called(std::string_view wanted) {
        return name == wanted || fields.text("iid") == wanted || full_name() == wanted;
    }

    /// Each world names its levels by itself, so names repeat.
    std::string full_name() const { return (place.world.empty() ? "" : place.world + '/') + name; }
};

/// The levels of all the project's worlds, in order.
std::vector<ListedLevel> list_levels(json::Fields project, const Annex& annex);
/// Nothing after a fault.
std::optional<Map> read_listed_level(ListedLevel& level, ProjectReading& project);

}  // namespace tileloom::formats::ldtk
