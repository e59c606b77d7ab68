#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>

#include "ldtk/ldtk.hpp"
#include "ldtk/write/writing.hpp"

namespace tileloom::formats::ldtk {
namespace {

namespace fs = std::filesystem;

std::string file_name_in(const json::Object& level) {
    const std::string path = text_at(level, "externalRelPath");
    return path.substr(path.find_last_of("/\\") + 1);
}

/// The names of the files in `folder` that hold the levels of the project at `path`, if there is
/// one.
std::set<std::string> level_files_of(const fs::path& path, const std::string& folder) {
    const LoadOptions options;
    const auto source = Loading(options).read_text(path);
    const auto root = source ? parse_ldtk_outline(*source) : source.error();
    const json::Object* project = root ? root->as<json::Object>() : nullptr;
    std::set<std::string> names;
    if (!project) return names;
    std::vector<const json::Object*> worlds = objects_at(*project, "worlds");
    worlds.push_back(project);
    for (const json::Object* world : worlds) {
        for (const json::Object* level : objects_at(*world, "levels")) {
            const std::string name = file_name_in(*level);
            const std::string listed = text_at(*level, "externalRelPath");
            if (listed.size() == folder.size() + 1 + name.size() && listed.starts_with(folder))
                names.insert(name);
        }
    }
    return names;
}

/// As `level_files_of`, less the files that another project in the folder, such as a copy, lists
/// too.
std::set<std::string> level_files_only_of(const fs::path& path, const std::string& folder) {
    std::set<std::string> names = level_files_of(path, folder);
    if (names.empty()) return names;
    const auto beside = list_entries(path.parent_path());
    if (!beside) return {};
    for (const std::string& name : *beside) {
        const fs::path other = path.parent_path() / path_from_utf8(name);
        if (std::error_code ignored;
            extension_of(other) != ".ldtk" || fs::equivalent(other, path, ignored))
            continue;
        for (const std::string& shared : level_files_of(other, folder)) names.erase(shared);
    }
    return names;
}

/// A level keeps the name of its file, so that renaming or moving the level leaves none behind.
std::string file_name_for(const json::Object& level, std::optional<std::size_t> index) {
    std::string name = file_name_in(level);
    if (name.ends_with(".ldtkl") && name.find(':') == std::string::npos) return name;
    return fmt::format("{}{}.ldtkl", index ? fmt::format("{:04}-", *index) : "",
                       text_at(level, "identifier"));
}

}  // namespace

Status write_level_files(std::span<json::Object* const> levels, bool numbers_files, Draft& draft) {
    Saving& saving = draft.saving;
    const fs::path folder = fs::path(saving.path).replace_extension();
    const std::string folder_name = to_utf8(folder.filename());
    std::set<std::string> replaceable = level_files_only_of(saving.path, folder_name);

    for (std::size_t index = 0; index < levels.size(); ++index) {
        json::Object& level = *levels[index];
        const std::string name =
            file_name_for(level, numbers_files ? std::optional(index) : std::nullopt);
        json::Value layers = std::exchange(*json::find(level, "layerInstances"), {});
        json::Object whole{{"__header__", *json::find(draft.settings, "__header__")}};
        whole.insert(whole.end(), level.begin(), level.end());
        json::set(whole, "externalRelPath", {});
        json::set(whole, "layerInstances", std::move(layers));
        const json::Value document = std::move(whole);
        const auto write = [&](const ByteSink& sink) { return json::print(document, sink); };

        const fs::path wanted = folder / path_from_utf8(name);
        const auto path = replaceable.erase(name) > 0 ? saving.companions.replace(wanted, write)
                                                      : saving.companions.save(wanted, write);
        if (!path) return path.error();
        json::set(level, "externalRelPath", folder_name + '/' + to_utf8(path->filename()));
    }
    for (const std::string& name : replaceable) {
        saving.lose("the file of a level that the project no longer has is left where it is",
                    in_quotes(fmt::format("{}/{}", folder_name, name)));
    }
    return {};
}

}  // namespace tileloom::formats::ldtk
