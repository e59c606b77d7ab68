#include <tileloom/formats/map_file.hpp>

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/put_level.hpp>
#include <tileloom/map_files/fresh_art.hpp>

#include "format.hpp"
#include "tiled/notes.hpp"

namespace tileloom {
namespace {

Error unknown_format(const formats::Document& document) {
    std::vector<std::string> editors;
    for (const MapFormatInfo& format : map_formats()) {
        if (!format.editor.empty() && std::ranges::count(editors, format.editor) == 0)
            editors.emplace_back(format.editor);
    }
    return document.source.error(document.root.offset,
                                 "this is not a file of " + list_words(editors, " or "),
                                 R"(rule files are for "tileloom generate")");
}

/// Tiled's maps may be named ".json" or ".xml". One that is saved over itself stays what it is.
std::optional<MapFormat> format_for(std::span<const Map> maps, const std::filesystem::path& path) {
    namespace tiled = formats::tiled;
    const std::optional<MapFormat> named = map_format_of(path);
    if (named.value_or(MapFormat::grid) != MapFormat::grid || maps.size() != 1) return named;
    const auto* origin = tiled::notes_as<tiled::MapNotes>(maps.front().notes);
    std::error_code ignored;
    if (origin == nullptr || !equivalent(path_from_utf8(origin->path), path, ignored)) return named;
    return origin->syntax == formats::Syntax::xml ? MapFormat::tmx : MapFormat::tmj;
}

Result<Losses> save(std::span<const Map> maps, const Notes& notes,
                    const std::filesystem::path& path, SaveOptions options) {
    OutputFiles files;
    if (!options.open) options.open = files.opener(path);
    formats::Companions companions(options.open);
    auto losses = formats::save_maps(maps, notes, path, options, companions);
    if (const Status replaced = losses ? files.commit() : Status(); !replaced)
        return replaced.error();
    return losses;
}

Result<Losses> save_into(std::span<const Map> maps, const std::filesystem::path& path,
                         SaveOptions options, formats::Companions& companions) {
    const IntoProject into = *std::exchange(options.into, {});
    LoadOptions load{.read = into.read, .list = into.list, .require_images = false};
    auto project = load_map_file(into.path, load);
    if (!project) return project.error();
    Losses all = project->warnings;
    load.level = into.level;
    for (const Map& map : maps) {
        auto report = put_level(*project, map, load);
        if (!report) {
            Error error = report.error();
            if (error.where.file.empty()) error.where.file = to_utf8(into.path);
            return error;
        }
        all.insert(all.end(), report->warnings.begin(), report->warnings.end());
    }
    auto losses = formats::save_maps(project->maps, project->notes, path, options, companions);
    if (losses) losses->insert(losses->begin(), all.begin(), all.end());
    return losses;
}

}  // namespace

Result<Losses> formats::save_maps(std::span<const Map> maps, const Notes& notes,
                                  const std::filesystem::path& path, const SaveOptions& options,
                                  Companions& companions) {
    const auto refusal = [&](std::string cause, std::string remedy = {}) {
        return Error(ErrorCode::invalid_input, std::move(cause), std::move(remedy),
                     {to_utf8(path)});
    };
    const auto chosen = options.format ? options.format : format_for(maps, path);
    const Format* format = chosen ? find_format(*chosen) : nullptr;
    if (!format)
        return refusal("cannot tell the format",
                       "end the name in " + list_words(map_extensions(), " or "));
    if (maps.empty() && format->holds != MapContents::world &&
        format->holds != MapContents::project)
        return refusal("there is no map to write");
    if (options.into && chosen != MapFormat::ldtk)
        return refusal("a level goes only into an LDtk project", "end the name in .ldtk");
    if (options.into && options.into->level && maps.size() > 1)
        return refusal("several maps cannot be one level", "leave out the level's name");
    if (options.into) return save_into(maps, path, options, companions);

    for (const Map& map : maps) {
        for (const auto& tileset : map.tilesets()) {
            if (const auto& sheet = tileset->settings().sheet; sheet && !sheet->path.empty())
                companions.keep(path_from_utf8(sheet->path));
        }
    }
    Losses losses;
    std::vector<Map> copies;
    // LDtk's writer runs the rules itself.
    const auto fresh = chosen == MapFormat::ldtk ? maps : with_fresh_art(maps, copies, losses);
    Saving saving(path, options, companions);
    const Status written = fresh ? format->write(*format, *fresh, notes, saving) : fresh.error();
    if (written) {
        std::ranges::move(saving.losses(), std::back_inserter(losses));
        return losses;
    }
    Error error = written.error();
    if (error.where.file.empty()) error.where.file = to_utf8(path);
    return error;
}

bool is_map_file(const std::filesystem::path& path, const FileReader& read) {
    const auto named = map_format_of(path);
    if (named && formats::find_format(*named)->read != nullptr) return true;
    const LoadOptions options{.read = read};
    auto source = formats::Loading(options).read_text(path);
    auto root = source ? formats::parse_document(*source) : source.error();
    return root && find_format(formats::Document{*std::move(source), *std::move(root)}) != nullptr;
}

Result<MapFile> load_map_file(const std::filesystem::path& path, const LoadOptions& options) {
    formats::Loading loading(options);
    auto source = loading.read_text(path);
    if (!source) return source.error();
    auto root = formats::parse_document(*source);
    formats::Document document{*std::move(source),
                               root ? std::move(*root) : formats::json::Value()};
    const formats::Format* format = find_format(document);
    if (!format) return root ? unknown_format(document) : root.error();
    auto file = format->read(*format, document, loading);
    if (!file) return file;
    file->warnings.insert(file->warnings.end(), loading.warnings.begin(), loading.warnings.end());
    return file;
}

Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options) {
    auto file = load_map_file(path, options);
    if (!file) return file.error();
    if (file->maps.empty())
        return Error(ErrorCode::invalid_input, "the file holds no map", {}, {to_utf8(path)});
    return std::move(file->maps.front());
}

Result<Losses> save_map(const Map& map, const std::filesystem::path& path,
                        const SaveOptions& options) {
    return save({&map, 1}, nullptr, path, options);
}

Result<Losses> save_map_file(const MapFile& file, const std::filesystem::path& path,
                             const SaveOptions& options) {
    return save(file.maps, file.notes, path, options);
}

}  // namespace tileloom
