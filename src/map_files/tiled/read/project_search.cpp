#include "tiled/read/project_search.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/paths.hpp>
#include <tileloom/files/json/parser.hpp>

#include "tiled/syntax/upgrade.hpp"
#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {
namespace {

/// The file's folder and those above it, spelled as its path is: relative ones stay relative.
std::vector<std::filesystem::path> folders_above(const std::filesystem::path& file) {
    std::error_code unknown;
    const std::filesystem::path absolute = std::filesystem::absolute(file, unknown);
    const std::filesystem::path way =
        (unknown ? file : absolute).lexically_normal().relative_path();
    std::vector<std::filesystem::path> folders;
    std::filesystem::path folder = file.lexically_normal().parent_path();
    for (auto steps = std::distance(way.begin(), way.end()); steps > 0; --steps) {
        folders.push_back(folder);
        folder = folder.empty() || folder.filename() == ".." ? folder / ".." : folder.parent_path();
    }
    return folders;
}

/// Other folders are not looked into, since on macOS listing a user's own asks for permission.
bool is_named_for_projects(const std::string& entry) {
    const std::string name = lower_case(entry);
    return name.ends_with('/') &&
           std::ranges::any_of(words("tiled", "project", "editor"), [&](std::string_view word) {
               return name.find(word) != std::string::npos;
           });
}

}  // namespace

bool ProjectSearch::Candidate::holds(const std::filesystem::path& file) const {
    return project &&
           std::ranges::any_of(folders, [&](const auto& folder) { return lies_in(file, folder); });
}

const Project* ProjectSearch::project_of(const std::string& file) {
    const auto [known, is_new] = chosen_.try_emplace(file.substr(0, file.find_last_of("/\\") + 1));
    if (!is_new) return known->second;
    const std::filesystem::path path = path_from_utf8(file);
    for (const std::filesystem::path& above : folders_above(path)) {
        const std::vector<Candidate>& candidates = candidates_in(above);
        if (candidates.empty()) {
            known->second = merged(holding_from_aside(above, path));
            if (known->second) break;
            continue;
        }
        std::vector<const Candidate*> sound;
        std::vector<const Candidate*> holding;
        for (const Candidate& candidate : candidates) {
            if (candidate.project) sound.push_back(&candidate);
            if (candidate.holds(path)) holding.push_back(&candidate);
        }
        known->second = merged(holding.empty() ? sound : holding);
        break;
    }
    return known->second;
}

const std::vector<ProjectSearch::Candidate>& ProjectSearch::candidates_in(
    const std::filesystem::path& folder) {
    const auto [known, is_new] = by_folder_.try_emplace(folder);
    const std::vector<std::string>* names = is_new ? loading_.references.names_in(folder) : nullptr;
    if (!names) return known->second;
    for (const std::string& name : *names) {
        // macOS leaves a file "._NAME" beside each one that it copies to another system.
        if (!lower_case(name).ends_with(".tiled-project") || name.starts_with("._")) continue;
        known->second.push_back({folder / path_from_utf8(name)});
        const Status read = read_into(known->second.back());
        if (read) continue;
        if (read.error().code == ErrorCode::cancelled) loading_.fault.report(read.error());
        Diagnostic& warning = loading_.warnings.emplace_back(read.error());
        warning.message = "the class defaults in this file are left out: " + warning.message;
        warning.severity = Severity::warning;
    }
    return known->second;
}

std::vector<const ProjectSearch::Candidate*> ProjectSearch::holding_from_aside(
    const std::filesystem::path& folder, const std::filesystem::path& file) {
    std::vector<const Candidate*> holding;
    const std::vector<std::string>* names = loading_.references.names_in(folder);
    if (!names) return holding;
    for (const std::string& name : *names) {
        if (!is_named_for_projects(name)) continue;
        for (const Candidate& candidate :
             candidates_in((folder / path_from_utf8(name)).parent_path())) {
            if (candidate.holds(file)) holding.push_back(&candidate);
        }
    }
    return holding;
}

Status ProjectSearch::read_into(Candidate& candidate) {
    const auto source = loading_.read_text(candidate.path);
    const auto root = source ? json::parse(*source) : source.error();
    auto project = root ? Project::read(*root, *source) : root.error();
    if (!project) return project.error();
    candidate.project = *std::move(project);

    json::Fault ignored;
    json::Fields fields(*root, *source, ignored);
    for (const json::Value& folder : fields.array("folders")) {
        if (const auto* text = folder.as<std::string>())
            candidate.folders.push_back(path_from_utf8(resolve_path(*source, *text)));
    }
    const std::filesystem::path own_folder = candidate.path.parent_path();
    Folders& reach = candidate.project->reach;
    if (is_named_for_projects(to_utf8(own_folder.filename()) + '/')) reach = candidate.folders;
    reach.push_back(own_folder);
    candidate.project->automapping_rules =
        resolve_path(*source, fields.text("automappingRulesFile"));

    std::string path = resolve_path(*source, fields.text("objectTypesFile"));
    if (path.empty()) return {};
    const auto old_source = loading_.read_text(path, fields.locate("objectTypesFile"));
    const auto old_root = old_source ? parse_object_types(*old_source) : old_source.error();
    const auto old_classes = old_root ? Project::read(*old_root, *old_source) : old_root.error();
    if (!old_classes) return old_classes.error();
    candidate.project->replace_classes(*old_classes);
    return {};
}

const Project* ProjectSearch::merged(const std::vector<const Candidate*>& chosen) {
    if (chosen.empty()) return nullptr;
    const auto [known, is_new] = merged_.try_emplace(chosen, *chosen.front()->project);
    if (!is_new) return &known->second;
    std::vector<std::string> names;
    std::set<std::string> disputed;
    for (const Candidate* candidate : chosen) {
        names.push_back(in_quotes(to_utf8(candidate->path.filename())));
        if (candidate == chosen.front()) continue;
        for (const std::string& name : known->second.merge(*candidate->project))
            disputed.insert(in_quotes(name));
    }
    if (!disputed.empty()) {
        loading_.warnings.push_back(
            {.where = {to_utf8(chosen.front()->path)},
             .message = fmt::format(
                 "the projects {} disagree about {}, whose defaults are left out",
                 list_words(names), list_words(std::vector(disputed.begin(), disputed.end()))),
             .hint = "make them agree, or let the folders of only one hold the map",
             .severity = Severity::warning});
    }
    return &known->second;
}

}  // namespace tileloom::formats::tiled
