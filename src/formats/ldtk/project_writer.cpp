#include "json/members.hpp"
#include "json/printer.hpp"
#include "ldtk/ldtk.hpp"
#include "ldtk/writing.hpp"

namespace tileloom::formats {
namespace ldtk {
namespace {

/// A project with one world has that world's members itself.
constexpr std::array<std::string_view, 5> world_settings{
    "worldLayout", "worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight"};

json::Array to_array(Definitions& list) {
    json::Array items;
    items.reserve(list.size());
    for (json::Object& item : list) items.emplace_back(std::move(item));
    return items;
}

auto is_text(std::string_view text) {
    return [text](const json::Value& item) {
        return item.as<std::string>() != nullptr && *item.as<std::string>() == text;
    };
}

class ProjectWriter {
public:
    ProjectWriter(std::span<const Map> maps, const Notes& file_notes, Saving& saving)
        : maps_(maps), draft_(maps, file_notes, saving), sheets_(maps, draft_) {
        if (file_notes.get() != draft_.origin) draft_.lose_notes(file_notes, {});
    }

    Status write() {
        open_worlds();
        Status status = draft_levels();
        if (status) status = sheets_.finish();
        if (status) status = finish_levels();
        if (!status) return status;
        finish_project();
        const auto sink = draft_.saving.options.open(draft_.saving.path);
        if (!sink) return sink.error();
        return json::print(std::move(draft_.settings), *sink);
    }

private:
    struct LevelDraft {
        json::Object members;
        LayerDrafts layers;
    };

    bool has_flag(std::string_view flag) {
        return std::ranges::any_of(list_at(draft_.settings, "flags"), is_text(flag));
    }

    void set_flag(std::string_view flag, bool wanted) {
        json::Array& flags = list_at(draft_.settings, "flags");
        if (!wanted) std::erase_if(flags, is_text(flag));
        if (wanted && !has_flag(flag)) flags.emplace_back(flag);
    }

    bool has_all_levels() const {
        return draft_.origin != nullptr && maps_.size() >= draft_.origin->level_count;
    }

    void open_worlds() {
        json::Object& project = draft_.settings;
        json::set(project, "iid", draft_.iids.claim(text_at(project, "iid")));
        json::set(project, "dummyWorldIid",
                  draft_.iids.of_world("", text_at(project, "dummyWorldIid")));
        for (json::Object* world : objects_at(project, "worlds")) {
            draft_.conform("world", *world);
            worlds_.push_back(std::move(*world));
        }
        const auto names_world = [](const Map& map) { return !map.place.world.empty(); };
        has_worlds_ =
            std::ranges::any_of(maps_, names_world) || (maps_.empty() && !worlds_.empty());
        if (!has_worlds_) worlds_.assign(1, new_world(""));
        for (const Map& map : maps_) {
            if (!find_definition(worlds_, map.place.world))
                worlds_.push_back(new_world(map.place.world));
        }
        for (json::Object& world : worlds_) {
            json::set(world, "iid",
                      draft_.iids.of_world(text_at(world, "identifier"), text_at(world, "iid")));
        }
    }

    json::Object new_world(const std::string& name) const {
        json::Object world = draft_.blanks.make("world", {{"identifier", name}});
        for (const std::string_view key : world_settings)
            json::set(world, key, *json::find(draft_.settings, key));
        return world;
    }

    Status draft_levels() {
        std::map<std::string, std::set<std::string>> names_by_world;
        std::set<const json::Object*> claimed;
        for (const Map& map : maps_) {
            const Result<Rect> area = level_area_of(map);
            if (!area) return area.error();
            LevelWriting level{draft_, sheets_, map, *area};
            json::Object members = write_level(level, names_by_world[map.place.world]);
            // The editor would number such levels anew.
            if (!has_all_levels()) json::set(members, "useAutoIdentifier", false);
            auto layers = write_layers(level, claimed);
            if (!layers) return layers.error();
            levels_.push_back({std::move(members), *std::move(layers)});
        }
        return {};
    }

    Status finish_levels() {
        for (std::size_t i = 0; i < maps_.size(); ++i) {
            auto& [members, layers] = levels_[i];
            auto instances = finish_layers(layers, members, draft_);
            if (!instances) return instances.error();
            json::set(members, "layerInstances", *std::move(instances));

            const WorldPlace& place = maps_[i].place;
            json::Object& world = *find_definition(worlds_, place.world);
            const auto* notes = draft_.kept<LevelNotes>(maps_[i].notes);
            if (notes == nullptr || notes->position != place.position)
                json::set(world, "worldLayout", "Free");
            list_at(world, "levels").emplace_back(std::move(members));
        }
        if (has_worlds_ && !has_all_levels())
            worlds_.remove_if([](json::Object& world) { return list_at(world, "levels").empty(); });
        json::set(
            draft_.settings, "toc",
            table_of_contents(worlds_, draft_.entities, has_flag("ExportOldTableOfContentData")));
        for (json::Object& world : worlds_) link_levels(world);
        return {};
    }

    void finish_project() {
        json::Object& project = draft_.settings;
        if (flag_at(project, "externalLevels"))
            draft_.saving.lose("levels that had files of their own are written into the project");
        if (draft_.origin == nullptr && !maps_.empty())
            json::set(project, "defaultGridSize", maps_[0].projection().cell_size.height);
        set_flag("MultiWorlds", has_worlds_);
        set_flag("ExportPreCsvIntGridFormat", false);
        json::set(project, "externalLevels", false);
        json::set(project, "nextUid", draft_.new_uid());

        finish_definitions();
        finish_worlds();
    }

    void finish_definitions() {
        json::Object definitions = copy_without(*json::find(draft_.settings, "defs"), {});
        draft_.layers.reverse();
        assign(definitions, {{"layers", to_array(draft_.layers)},
                             {"entities", to_array(draft_.entities)},
                             {"tilesets", to_array(draft_.tilesets)},
                             {"enums", to_array(draft_.enums)},
                             {"externalEnums", to_array(draft_.external_enums)},
                             {"levelFields", std::move(draft_.level_fields)}});
        json::set(draft_.settings, "defs", std::move(definitions));
    }

    void finish_worlds() {
        json::Object& project = draft_.settings;
        for (const std::string_view key : world_settings)
            json::set(project, key,
                      has_worlds_ ? json::Value() : *json::find(worlds_.front(), key));
        if (!has_worlds_) {
            json::set(project, "levels", std::move(list_at(worlds_.front(), "levels")));
            worlds_.clear();
        }
        if (json::Object* nameless = find_definition(worlds_, ""))
            json::set(*nameless, "identifier", "_World");
        json::set(project, "worlds", to_array(worlds_));
    }

    std::span<const Map> maps_;
    Draft draft_;
    Sheets sheets_;
    bool has_worlds_ = false;
    Definitions worlds_;
    std::vector<LevelDraft> levels_;
};

}  // namespace
}  // namespace ldtk

Status write_ldtk(std::span<const Map> maps, const Notes& file_notes, Saving& saving) {
    return ldtk::ProjectWriter(maps, file_notes, saving).write();
}

}  // namespace tileloom::formats
