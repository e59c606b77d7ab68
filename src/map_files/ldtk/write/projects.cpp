#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>

#include "ldtk/fit/fit.hpp"
#include "ldtk/ldtk.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats {
namespace ldtk {
namespace {

/// A project with one world has that world's members itself.
constexpr std::array<std::string_view, 5> world_settings{
    "worldLayout", "worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight"};

auto is_text(std::string_view text) {
    return [text](const json::Value& item) {
        return item.as<std::string>() != nullptr && *item.as<std::string>() == text;
    };
}

class ProjectWriter {
public:
    ProjectWriter(std::span<const Map> maps, const Notes& file_notes, Saving& saving,
                  Sheets::Repeats repeats = {})
        : maps_(maps),
          draft_(maps, file_notes, saving),
          sheets_(maps, draft_, std::move(repeats)),
          is_whole_file_(file_notes.get() == draft_.origin) {
        if (!is_whole_file_) draft_.lose_notes(file_notes, {});
    }

    Status write() {
        if (would_drop_levels()) {
            return Error(
                ErrorCode::invalid_input,
                "the project has other levels, which saving only this part of it would delete",
                "load and save the whole project, or choose another name");
        }
        open_worlds();
        Status status = draft_levels();
        if (status) status = sheets_.finish();
        if (status) status = finish_levels();
        if (!status) return status;
        const auto sink = draft_.saving.options.open(draft_.saving.path);
        status = sink ? finish_project() : sink.error();
        return status ? json::print(std::move(draft_.settings), *sink) : status;
    }

    /// Writes only the new sheets. Which file one becomes is known only once it is complete.
    Result<Sheets::Repeats> find_repeated_sheets() {
        open_worlds();
        Status status = draft_levels();
        if (status) status = sheets_.finish();
        if (!status) return status.error();
        return sheets_.repeats();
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

    /// A caller that loaded only a part of a project cannot have meant to delete its other levels.
    bool would_drop_levels() const {
        const ProjectNotes* origin = draft_.origin;
        std::error_code ignored;
        return origin != nullptr && !has_all_levels() &&
               !(is_whole_file_ && origin->was_read_whole) &&
               equivalent(path_from_utf8(origin->path), draft_.saving.path, ignored);
    }

    void open_worlds() {
        json::Object& project = draft_.settings;
        json::set(project, "iid", draft_.iids.claim(text_at(project, "iid")));
        json::set(project, "dummyWorldIid",
                  draft_.iids.of_world("", text_at(project, "dummyWorldIid")));
        Identifiers& identifiers = draft_.identifiers;
        const auto names_world = [](const Map& map) { return !map.place.world.empty(); };
        const std::vector<json::Object*> former = objects_at(project, "worlds");
        has_worlds_ = std::ranges::any_of(maps_, names_world) || (maps_.empty() && !former.empty());
        if (!has_worlds_) {
            add_world("", new_world(""));
            return;
        }
        for (json::Object* world : former) {
            draft_.conform("world", *world);
            const std::string identifier =
                identifiers.adopt(NameKind::world, text_at(*world, "identifier"));
            json::set(*world, "identifier", identifier);
            add_world(identifiers.name_of(NameKind::world, identifier), std::move(*world));
        }
        for (const Map& map : maps_) {
            const std::string& name = map.place.world;
            if (!worlds_by_name_.contains(name))
                add_world(name, new_world(identifiers.of(NameKind::world, name)));
        }
    }

    void add_world(const std::string& name, json::Object world) {
        json::set(world, "iid", draft_.iids.of_world(name, text_at(world, "iid")));
        worlds_by_name_.emplace(name, &worlds_.emplace_back(std::move(world)));
    }

    json::Object new_world(const std::string& identifier) const {
        json::Object world = draft_.blanks.make("world", {{"identifier", identifier}});
        for (const std::string_view key : world_settings)
            json::set(world, key, *json::find(draft_.settings, key));
        return world;
    }

    /// A level that was read from the project keeps its identifier, even if another world has it
    /// too. A new level gets one that is unique in the project, as the editor demands.
    std::vector<std::string> identify_levels() {
        std::vector<std::string> identifiers(maps_.size());
        std::set<std::pair<std::string, std::string>> adopted;
        for (std::size_t i = 0; i < maps_.size(); ++i) {
            const auto* notes = draft_.kept(maps_[i].notes);
            const std::string former = notes ? text_at(notes->members, "identifier") : "";
            if (!former.empty() &&
                draft_.origin->annex.name_of(NameKind::level, former) == maps_[i].name &&
                adopted.emplace(maps_[i].place.world, former).second)
                identifiers[i] = draft_.identifiers.adopt(NameKind::level, former);
        }
        for (std::size_t i = 0; i < maps_.size(); ++i) {
            if (!identifiers[i].empty()) continue;
            const std::string& name = maps_[i].name;
            identifiers[i] = draft_.identifiers.fresh(
                NameKind::level, name.empty() ? "Level_" + std::to_string(i) : name);
        }
        return identifiers;
    }

    Status draft_levels() {
        const std::vector<std::string> identifiers = identify_levels();
        std::set<const json::Object*> claimed;
        for (const Map& map : maps_) {
            const Result<Rect> area = level_area_of(map);
            if (!area) return area.error();
            LevelWriting level{draft_, sheets_, map, *area};
            json::Object members = write_level(level, identifiers[levels_.size()]);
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
            json::Object& world = *worlds_by_name_.at(place.world);
            const auto* notes = draft_.kept<LevelNotes>(maps_[i].notes);
            if (notes == nullptr || notes->position != place.position)
                json::set(world, "worldLayout", "Free");
            list_at(world, "levels").emplace_back(std::move(members));
        }
        if (has_worlds_ && !has_all_levels())
            worlds_.remove_if([](json::Object& world) { return list_at(world, "levels").empty(); });
        return {};
    }

    Status finish_project() {
        json::Object& project = draft_.settings;
        json::Array level_fields = draft_.finish_fields();
        derive_looks(worlds_, draft_);
        json::set(
            project, "toc",
            table_of_contents(worlds_, draft_.entities, has_flag("ExportOldTableOfContentData")));
        for (json::Object& world : worlds_) link_levels(world);
        if (draft_.origin == nullptr && !maps_.empty())
            json::set(project, "defaultGridSize", maps_[0].projection().cell_size.height);
        set_flag("MultiWorlds", has_worlds_);
        set_flag("ExportPreCsvIntGridFormat", false);
        set_flag("DiscardPreCsvIntGrid", false);
        json::set(project, "nextUid", draft_.new_uid());

        if (flag_at(project, "externalLevels")) {
            if (Status written = separate_levels(); !written) return written;
        }
        finish_definitions(std::move(level_fields));
        finish_worlds();
        return {};
    }

    Status separate_levels() {
        std::vector<json::Object*> levels;
        for (json::Object& world : worlds_)
            std::ranges::copy(objects_at(world, "levels"), std::back_inserter(levels));
        return write_level_files(levels, has_flag("PrependIndexToLevelFileNames"), draft_);
    }

    void finish_definitions(json::Array level_fields) {
        json::Object definitions = copy_without(*json::find(draft_.settings, "defs"), {});
        draft_.layers.list().reverse();
        json::set(definitions, "layers", draft_.layers.take());
        json::set(definitions, "entities", draft_.entities.take());
        json::set(definitions, "tilesets", draft_.tilesets.take());
        json::set(definitions, "enums", draft_.enums.take());
        json::set(definitions, "externalEnums", draft_.external_enums.take());
        json::set(definitions, "levelFields", std::move(level_fields));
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
        json::set(
            project, "worlds",
            json::Array(std::move_iterator(worlds_.begin()), std::move_iterator(worlds_.end())));
    }

    std::span<const Map> maps_;
    Draft draft_;
    Sheets sheets_;
    bool is_whole_file_;
    bool has_worlds_ = false;
    Definitions::List worlds_;
    std::map<std::string, json::Object*> worlds_by_name_;
    std::vector<LevelDraft> levels_;
};

/// A level that is put into a project again must not define its packed sheets again.
Result<Sheets::Repeats> repeated_sheets_of(std::span<const Map> maps, const Notes& file_notes,
                                           const Saving& saving) {
    const auto is_fitted = [](const Map& map) {
        const auto* notes = dynamic_cast<const LevelNotes*>(map.notes.get());
        return notes != nullptr && notes->is_fitted;
    };
    const auto* project = dynamic_cast<const ProjectNotes*>(file_notes.get());
    if (project == nullptr || std::ranges::none_of(maps, is_fitted)) return Sheets::Repeats();
    const auto is_packed = [](const json::Object* tileset) {
        return text_at(*tileset, "relPath").find(".tiles") != std::string::npos;
    };
    const json::Object& definitions = *json::member_as<json::Object>(project->members, "defs");
    if (std::ranges::none_of(objects_at(definitions, "tilesets"), is_packed))
        return Sheets::Repeats();
    Saving trial(saving.path, saving.options, saving.companions);
    return ProjectWriter(maps, file_notes, trial).find_repeated_sheets();
}

}  // namespace
}  // namespace ldtk

Status write_ldtk(const Format& /*format*/, std::span<const Map> maps, const Notes& file_notes,
                  Saving& saving) {
    const auto fitted = ldtk::fit_to_their_rules(maps, file_notes, saving);
    if (!fitted) return fitted.error();
    const auto repeats = ldtk::repeated_sheets_of(maps, file_notes, saving);
    if (!repeats) return repeats.error();
    return ldtk::ProjectWriter(fitted->empty() ? maps : *fitted, file_notes, saving, *repeats)
        .write();
}

}  // namespace tileloom::formats
