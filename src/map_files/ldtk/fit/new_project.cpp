#include <tileloom/files/json/members.hpp>

#include "ldtk/draft/identities.hpp"
#include "ldtk/fit/fit.hpp"
#include "ldtk/rules/wiring.hpp"

namespace tileloom::formats::ldtk {
namespace {

/// Null if no map was dressed, or if one is a level of a project already.
std::shared_ptr<const ProjectNotes> project_of_rules(std::span<const Map> maps) {
    std::shared_ptr<const ProjectNotes> project;
    for (const Map& map : maps) {
        if (dynamic_cast<const LevelNotes*>(map.notes.get()) != nullptr ||
            map.projection().kind != GridKind::orthogonal)
            return nullptr;
        for (const Layer& layer : map.layers()) {
            const LayerNotes* notes = layer_notes_of(layer);
            if (notes != nullptr && notes->sheet && !project) project = notes->project;
        }
    }
    return project && project->version >= oldest_kept_version ? project : nullptr;
}

}  // namespace

Result<std::vector<Map>> fit_to_their_rules(std::span<const Map> maps, const Notes& file_notes,
                                            Saving& saving) {
    std::vector<Map> levels;
    const std::shared_ptr<const ProjectNotes> project = project_of_rules(maps);
    if (!project || dynamic_cast<const ProjectNotes*>(file_notes.get()) != nullptr) return levels;
    if (std::error_code ignored; equivalent(path_from_utf8(project->path), saving.path, ignored)) {
        return Error(ErrorCode::invalid_input,
                     "the map has its rules from this project, whose levels saving it would delete",
                     "put the level into the project, or choose another name");
    }
    // The new project takes the definitions, and nothing that belongs to the old one's levels.
    const auto own = std::make_shared<ProjectNotes>(*project);
    own->level_count = 0;
    assign(own->members, {{"worlds", json::Array()},
                          {"worldLayout", "Free"},
                          {"externalLevels", false},
                          {"customCommands", json::Array()},
                          {"backupRelPath", {}},
                          {"tutorialDesc", {}}});
    Target target(own);
    target.warns_of_gains = false;
    for (const Map& map : maps) {
        const std::string name =
            map.name.empty()
                ? target.identifier_for(NameKind::level, "Level_" + std::to_string(levels.size()))
                : map.name;
        const std::string iid =
            iid_from(derive_seed(derive_seed(levels.size(), name), text_at(own->members, "iid")));
        auto level = fit_level(map, {name, iid, nullptr, true}, target, {.images = false});
        if (!level) return level.error();
        move_level(*level, map.place);
        if (map.notes) {
            for (const std::string& content : map.notes->contents)
                saving.lose("the project is written without " + content);
        }
        levels.push_back(*std::move(level));
    }
    for (const Diagnostic& warning : target.warnings) saving.lose(warning.message);
    return levels;
}

}  // namespace tileloom::formats::ldtk
