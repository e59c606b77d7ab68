#include "tiled/rules/rule_files.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/extension.hpp>

#include "format.hpp"
#include "tiled/notes.hpp"
#include "tiled/rules/map_notes.hpp"

namespace tileloom::formats::tiled {
namespace {

using dressing::automap::RuleMapFile;

constexpr std::size_t deepest_rule_list = 32;
constexpr std::size_t most_listed_files = 4096;

std::string_view without_blanks(std::string_view line) {
    constexpr std::string_view blanks = " \t\v\f";
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    return line.substr(0, line.find_last_not_of(blanks) + 1);
}

/// Tiled takes options only from what a file itself says.
void drop_class_defaults(Properties& properties) {
    PropertyList own(properties.begin(), properties.end());
    std::erase_if(own, [](const Property& one) { return notes_as<DefaultNotes>(one.notes); });
    properties = Properties(std::move(own));
}

void drop_class_defaults(Map& map) {
    drop_class_defaults(map.properties);
    for (const Layer& listed : map.layers()) {
        Layer& layer = *map.find_layer(listed.id());
        drop_class_defaults(layer.properties);
        if (layer.objects() == nullptr || lower_case(layer.name) != "rule_options") continue;
        for (MapObject& object : layer.objects()->objects) drop_class_defaults(object.properties);
    }
}

class RuleFileReader {
public:
    explicit RuleFileReader(const LoadOptions& options) : loading_(options), lenient_(options) {
        lenient_.require_images = false;
        lenient_.level.reset();
    }

    Result<DressRules> read(const SourceText& source) {
        if (const Status status = read_file(source, "*"); !status) return status.error();
        if (files_.empty()) {
            return Error(ErrorCode::invalid_input, "the file lists no rule map",
                         "give the path of each on a line of its own", {source.file()});
        }
        for (const RuleMapFile& file : files_) {
            if (!has_some_art_ && !file.missing_art.empty())
                return file.missing_art.begin()->second;
        }
        // A reader that only wraps the disk's comes with a lister.
        const bool is_on_disk =
            static_cast<bool>(lister_for(loading_.options.read, loading_.options.list));
        return dressing::automap::make_rules(std::move(files_), notes_for_automapping(is_on_disk),
                                             std::move(loading_.warnings));
    }

private:
    Status read_file(const SourceText& source, const std::string& filter) {
        // A list may start with a filter, so a square bracket does not mean JSON.
        return is_xml(source) || opens_with(source, '{') ? read_rule_map(source, filter)
                                                         : read_list(source, filter);
    }

    /// A filter lasts to the end of its own list, and holds in those that the list includes.
    Status read_list(const SourceText& list, std::string filter) {
        const std::string_view text = list.text();
        open_lists_.push_back(to_utf8(path_from_utf8(list.file()).lexically_normal()));
        for (std::size_t start = 0; start < text.size();) {
            const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
            const std::string_view line = without_blanks(text.substr(start, end - start));
            start = end + 1;
            if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
            if (line.starts_with('[') && line.ends_with(']')) {
                filter = line.substr(1, line.size() - 2);
                continue;
            }
            const SourceLocation place =
                list.locate(static_cast<std::size_t>(line.data() - text.data()));
            Status status = follow(resolve_path(list, std::string(line)), line, place, filter);
            if (!status) return status;
        }
        open_lists_.pop_back();
        return {};
    }

    Status follow(std::string path, std::string_view as_written, const SourceLocation& place,
                  const std::string& filter) {
        if (++listed_ > most_listed_files) {
            return Error(
                ErrorCode::invalid_input,
                "the lists name more than the limit of " + count_of(most_listed_files, "file"), {},
                place);
        }
        const auto source = loading_.read_text(path, place);
        if (!source) {
            Error error = source.error();
            if (error.code != ErrorCode::io) return error;
            error.message = in_quotes(as_written) + ": " + error.message;
            error.where = place;
            return error;
        }
        if (std::ranges::count(open_lists_, path) > 0 || open_lists_.size() == deepest_rule_list) {
            return Error(ErrorCode::invalid_input, in_quotes(as_written) + " includes itself",
                         "remove this line", place);
        }
        const Status status = extension_of(path_from_utf8(path)) == ".txt"
                                  ? read_list(*source, filter)
                                  : read_rule_map(*source, filter);
        if (status) return {};
        Error error = status.error();
        if (error.details.empty())
            error.details.push_back("reached from " + place.file + ":" +
                                    std::to_string(place.line));
        return error;
    }

    Status read_rule_map(const SourceText& source, const std::string& filter) {
        auto root = parse_document(source);
        if (!root) return root.error();
        Document document{source, *std::move(root)};
        const Format* format = find_format(document);
        if (format == nullptr || format->holds != MapContents::map)
            return source.error(document.root.offset, "this is not a rule map of Tiled");
        Loading loading(lenient_, loading_.shared);
        auto file = format->read(*format, document, loading);
        if (!file) return file.error();
        loading_.warnings.insert(loading_.warnings.end(), loading.warnings.begin(),
                                 loading.warnings.end());
        Map& map = file->maps.front();
        drop_class_defaults(map);
        files_.push_back({source.file(), std::move(map), filter});
        if (loading_.options.images && loading_.options.require_images) check_art(files_.back());
        return {};
    }

    /// One list often serves all of a game's maps, so rules that are never used may lack their art.
    void check_art(RuleMapFile& file) {
        std::map<std::string, Error> failures;
        for (const Tile tile : dressing::automap::drawn_tiles(file.map)) {
            const Tileset& tileset = *file.map.tilesets()[tile.tileset()];
            const ImageSource& image = *tileset.picture(tile.id()).image;
            if (!image.pixels && !image.path.empty() && !failures.contains(image.path)) {
                ImageSource again = image;
                if (const Status loaded = loading_.load_image(again, {file.path}); !loaded) {
                    Error error = loaded.error();
                    error.message =
                        "the image " + in_quotes(to_utf8(path_from_utf8(image.path).filename())) +
                        " of tileset " + in_quotes(tileset.name()) + ": " + error.message;
                    error.details.push_back("its path is " + image.path);
                    error.where = {file.path};
                    loading_.warnings.emplace_back(error).severity = Severity::warning;
                    failures.emplace(image.path, std::move(error));
                }
            }
            const auto failure = failures.find(image.path);
            has_some_art_ = has_some_art_ || failure == failures.end();
            if (failure != failures.end()) file.missing_art.emplace(tile.word(), failure->second);
        }
    }

    Loading loading_;
    LoadOptions lenient_;
    std::vector<RuleMapFile> files_;
    std::vector<std::string> open_lists_;
    std::size_t listed_ = 0;
    bool has_some_art_ = false;
};

}  // namespace

Result<DressRules> read_automapping(const SourceText& source, const LoadOptions& options) {
    return RuleFileReader(options).read(source);
}

}  // namespace tileloom::formats::tiled
