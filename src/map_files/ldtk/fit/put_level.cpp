#include <tileloom/formats/put_level.hpp>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>

#include "ldtk/draft/draft.hpp"
#include "ldtk/fit/fit.hpp"

namespace tileloom {
namespace formats::ldtk {
namespace {

/// Between the levels of a linear world, as the editor lays them out.
constexpr std::int32_t level_gap = 48;

Rect footprint_of(const Map& level) {
    const Rect frame =
        level.frame.value_or(enclosing_rect(level.projection().bounds(Rect::at({}, level.size()))));
    return Rect::at(level.place.position + frame.origin(), frame.size());
}

std::string default_name_of(const Map& map) {
    if (!map.name.empty()) return map.name;
    const std::optional<std::string> seed = map.properties.get<std::string>("seed");
    return seed ? "Seed_" + *seed : "Level";
}

void for_each_entity(const Map& level,
                     const std::function<void(const Layer&, const MapObject&)>& visit) {
    for (const Layer& layer : level.layers()) {
        if (!layer.objects()) continue;
        for (const MapObject& entity : layer.objects()->objects) visit(layer, entity);
    }
}

/// Takes references to `gone` out of lists, and makes the others null, as the editor does.
void drop_references(Properties& fields, const std::set<std::string>& gone,
                     const std::function<void(const Property&)>& report) {
    const auto is_gone = [&](const Property& property) {
        const auto* reference = std::get_if<ObjectRef>(&property.value);
        return reference != nullptr && gone.contains(reference->source_id);
    };
    for (Property field : Properties(fields)) {
        auto* list = std::get_if<PropertyList>(&field.value);
        if (list ? std::erase_if(*list, is_gone) == 0 : !is_gone(field)) continue;
        if (!list) field.value = {};
        report(field);
        fields.set(std::move(field));
    }
}

class LevelPutter {
public:
    LevelPutter(MapFile& file, std::shared_ptr<const ProjectNotes> project, const Map& map,
                const LoadOptions& options, const Job& job)
        : levels_(file.maps), target_(std::move(project)), map_(map), options_(options), job_(job) {
        for (const json::Object* world : objects_at(target_.project->members, "worlds"))
            worlds_.push_back(world);
    }

    Result<PutLevelReport> put() {
        std::string name = options_.level.value_or(default_name_of(map_));
        if (name.empty()) return target_.error("the level's name is empty");
        if (const Status chosen = choose_world(name); !chosen) return chosen.error();
        for (std::size_t tried = 0;; ++tried) {
            const Result<Map*> former = find_level(numbered(name, tried));
            if (!former && options_.level) return former.error();
            if (!former) continue;
            target_.forget_warnings();
            Result<Map> level = fit_level(map_, identity_for(numbered(name, tried), *former),
                                          target_, options_, job_);
            if (!level) return level.error();
            move_level(*level, *former ? (*former)->place : free_place());
            if (*former != nullptr && !options_.level && !are_written_alike(*level, **former))
                continue;
            if (tried > 0) {
                target_.warn(fmt::format("another level is named {}, so this one is {}",
                                         in_quotes(name), in_quotes(level->name)),
                             "to replace a level, name it");
            }
            return settle(*std::move(level), *former);
        }
    }

private:
    /// Takes "WORLD/" off the name.
    Status choose_world(std::string& name) {
        if (worlds_.empty()) return {};
        const std::size_t slash = options_.level ? name.find('/') : std::string::npos;
        names_world_ =
            slash != std::string::npos && std::ranges::count(levels_, name, &Map::name) == 0;
        const std::string wanted = names_world_ ? name.substr(0, slash) : map_.place.world;
        const DefinitionList found = target_.meant_by(NameKind::world, wanted, worlds_);
        if (names_world_ && found.empty()) {
            return target_.error("there is no world " + in_quotes(wanted),
                                 target_.suggest_among(NameKind::world, wanted, worlds_));
        }
        if (names_world_) name.erase(0, slash + 1);
        world_ = target_.name_of(
            NameKind::world, found.empty() || wanted.empty() ? *worlds_.front() : *found.front());
        return {};
    }

    /// Null if there is none. A name that is written as it is given counts before one in the
    /// project's style.
    Result<Map*> find_level(const std::string& name) const {
        for (const std::string& spelling : {name, target_.identifier_for(NameKind::level, name)}) {
            std::vector<Map*> found;
            for (Map& level : levels_) {
                const auto* notes = dynamic_cast<const LevelNotes*>(level.notes.get());
                if ((level.name == spelling || level.source_id == spelling ||
                     (notes != nullptr && text_at(notes->members, "identifier") == spelling)) &&
                    (!names_world_ || level.place.world == world_))
                    found.push_back(&level);
            }
            if (found.size() == 1) return found.front();
            if (found.empty()) continue;
            return target_.error(
                fmt::format("{} levels are named {}", found.size(), in_quotes(name)),
                fmt::format("say which, as in {} or {}",
                            in_quotes(found[0]->place.world + '/' + found[0]->name),
                            in_quotes(found[1]->source_id)));
        }
        return nullptr;
    }

    LevelIdentity identity_for(const std::string& name, const Map* former) const {
        LevelIdentity identity{
            former ? former->name : target_.identifier_for(NameKind::level, name),
            former ? former->source_id : "", former};
        Random random(derive_seed(
            derive_seed(derive_seed(0, text_at(target_.project->members, "iid")), world_),
            identity.name));
        // A level that was renamed in the editor still has the iid that its first name gave it.
        while (identity.iid.empty()) {
            identity.iid = iid_from(random.next());
            if (std::ranges::count(levels_, identity.iid, &Map::source_id) > 0)
                identity.iid.clear();
        }
        return identity;
    }

    const json::Object& settings_of(const std::string& world) const {
        for (const json::Object* settings : worlds_) {
            if (target_.name_of(NameKind::world, *settings) == world) return *settings;
        }
        return target_.project->members;
    }

    /// To the right of the world, and apart from it, since levels that touch are neighbours.
    WorldPlace free_place() const {
        std::optional<Rect> used;
        for (const Map& level : levels_) {
            if (level.place.world == world_)
                used = enclosing(used.value_or(footprint_of(level)), footprint_of(level));
        }
        if (!used) return {world_, {}, map_.place.depth};
        const json::Object& world = settings_of(world_);
        const auto step = [&](std::string_view key) {
            const std::int64_t cell =
                text_at(world, "worldLayout") == "GridVania"
                    ? whole_at(world, key, 256)
                    : whole_at(target_.project->members, "defaultGridSize", 16);
            return static_cast<double>(std::max<std::int64_t>(1, cell));
        };
        const Vec2 grid{step("worldGridWidth"), step("worldGridHeight")};
        const Vec2 cell{std::ceil(static_cast<double>(used->right() + level_gap) / grid.x),
                        std::ceil(used->y / grid.y)};
        return {world_, floor_to_point(cell * grid), map_.place.depth};
    }

    /// Each is written to memory, as a project of its own.
    bool are_written_alike(const Map& one, const Map& other) const {
        const auto digest = [&](const Map& level) -> std::optional<std::uint64_t> {
            std::uint64_t sum = 0;
            const SaveOptions options{
                .format = MapFormat::ldtk, .open = [&](const std::filesystem::path& file) {
                    return Result<ByteSink>([&, file](std::string_view bytes) {
                        if (file.extension() != ".png") sum = derive_seed(sum, bytes);
                        return Status();
                    });
                }};
            const auto path = path_from_utf8(target_.project->path).replace_extension(".level");
            return save_map(level, path, options) ? std::optional(sum) : std::nullopt;
        };
        const std::optional<std::uint64_t> first = digest(one);
        return first && first == digest(other);
    }

    PutLevelReport settle(Map level, Map* former) {
        auto place = levels_.end();
        if (former) {
            forget_entities(*former, level);
            *former = std::move(level);
            place = levels_.begin() + (former - levels_.data());
        } else {
            const auto last = std::ranges::find(levels_.rbegin(), levels_.rend(), world_,
                                                [](const Map& one) { return one.place.world; });
            place = levels_.insert(last == levels_.rend() ? place : last.base(), std::move(level));
        }
        arrange(*place);
        for (const json::Object* definition : target_.definitions("entities"))
            warn_of_limit(*place, *definition);
        return {static_cast<std::size_t>(place - levels_.begin()), former != nullptr,
                std::move(target_.warnings)};
    }

    void forget_entities(const Map& former, Map& level) {
        std::set<std::string> gone;
        for_each_entity(former,
                        [&](const Layer&, const MapObject& one) { gone.insert(one.source_id); });
        for_each_entity(level,
                        [&](const Layer&, const MapObject& one) { gone.erase(one.source_id); });
        gone.erase("");
        if (gone.empty()) return;
        const auto drop = [&](Properties& fields, const std::string& owner, const Map& home) {
            drop_references(fields, gone, [&](const Property& field) {
                target_.warn(fmt::format("{} of {}level {} loses its reference to an entity of the "
                                         "level that is replaced",
                                         in_quotes(field.name), owner, in_quotes(home.name)),
                             "set it again in LDtk");
            });
        };
        for (Map& listed : levels_) {
            Map& other = &listed == &former ? level : listed;
            drop(other.properties, "", other);
            for (const Layer& layer : other.layers()) {
                if (!layer.objects()) continue;
                for (MapObject& entity : other.find_layer(layer.id())->objects()->objects)
                    drop(entity.properties, "a " + in_quotes(entity.class_name) + " in ", other);
            }
        }
    }

    /// Lays a linear world out again. In another, a level that has grown may cover its neighbours.
    void arrange(const Map& level) {
        const std::string world = level.place.world;
        const std::string layout = text_at(settings_of(world), "worldLayout");
        const auto is_where_it_was_read = [&](const Map& other) {
            const auto* notes = dynamic_cast<const LevelNotes*>(other.notes.get());
            return other.place.world != world ||
                   (notes != nullptr && notes->position == other.place.position);
        };
        const bool is_linear =
            layout.starts_with("Linear") && std::ranges::all_of(levels_, is_where_it_was_read);
        const bool downwards = layout == "LinearVertical";
        std::int64_t along = 0;
        for (Map& other : levels_) {
            if (other.place.world != world) continue;
            const Rect area = footprint_of(other);
            if (is_linear) {
                const auto start =
                    static_cast<std::int32_t>(std::min<std::int64_t>(along, INT32_MAX));
                move_level(other, {world, downwards ? Point{0, start} : Point{start, 0},
                                   other.place.depth});
                along += (downwards ? area.height : area.width) + level_gap;
            } else if (&other != &level && other.place.depth == level.place.depth &&
                       !intersection(area, footprint_of(level)).empty()) {
                target_.warn(fmt::format("level {} overlaps level {}", in_quotes(level.name),
                                         in_quotes(other.name)),
                             "move one of them in LDtk, or make the level smaller");
            }
        }
    }

    /// The editor applies a limit only while one places entities, and then moves or removes some.
    void warn_of_limit(const Map& level, const json::Object& definition) {
        const std::int64_t most = whole_at(definition, "maxCount");
        if (most <= 0) return;
        const std::string scope = text_at(definition, "limitScope");
        const std::string name = target_.name_of(NameKind::entity, definition);
        std::map<const Layer*, std::int64_t> counts;
        const auto count = [&](const Layer& layer, const MapObject& entity) {
            if (entity.class_name == name) ++counts[scope == "PerLayer" ? &layer : nullptr];
        };
        for_each_entity(level, count);
        for (const Map& other : levels_) {
            if (scope == "PerWorld" && !counts.empty() && &other != &level &&
                other.place.world == level.place.world)
                for_each_entity(other, count);
        }
        const std::string unit = scope.starts_with("Per") ? lower_case(scope.substr(3)) : "level";
        for (const auto& [layer, number] : counts) {
            if (number <= most) continue;
            target_.warn(fmt::format("the project allows {} {} in a {}, and there are {}", most,
                                     in_quotes(name), unit, number));
        }
    }

    std::vector<Map>& levels_;
    Target target_;
    const Map& map_;
    const LoadOptions& options_;
    const Job& job_;
    DefinitionList worlds_;
    std::string world_;  ///< Of a new level.
    bool names_world_ = false;
};

}  // namespace
}  // namespace formats::ldtk

Result<PutLevelReport> put_level(MapFile& project, const Map& map, const LoadOptions& options,
                                 const Job& job) {
    namespace ldtk = formats::ldtk;
    auto notes = std::dynamic_pointer_cast<const ldtk::ProjectNotes>(project.notes);
    if (!notes)
        return Error(ErrorCode::invalid_input, "a level can only be put into an LDtk project");
    if (!notes->was_read_whole) {
        return Error(ErrorCode::invalid_input, "only a part of the project was loaded",
                     "load the .ldtk file with all its levels", {notes->path});
    }
    if (notes->version < ldtk::oldest_kept_version) {
        return Error(ErrorCode::invalid_input, "the project is too old to take a level",
                     "open it in LDtk, and save it", {notes->path});
    }
    return ldtk::LevelPutter(project, std::move(notes), map, options, job).put();
}

}  // namespace tileloom
