#include <tileloom/formats/rules_file.hpp>

#include <set>

#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/files/text/decoding.hpp>

#include "rules_source.hpp"

namespace tileloom {
namespace {

using formats::ParsedRules;
using formats::SourceText;

constexpr std::size_t max_rules_bytes = std::size_t{32} << 20;

Result<ParsedRules> parse(const SourceText& source, const std::filesystem::path& path,
                          const RulesOptions& options) {
    const std::string_view text = source.text();
    const std::string formats_read =
        "give a BlazinWFC definition (.js, .mjs, .json) or an mxgmn tile set (.xml)";
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return source.error(0, "the file is empty", formats_read);
    if (text.substr(0, 64).find('\0') != std::string_view::npos) {
        return source.error(0, "the file is not text", formats_read);
    }
    if (text[first] == '<') return formats::read_mxgmn(source, path, options.subset);

    auto parsed = formats::read_blazin(source, path.parent_path());
    if (parsed && options.subset) {
        return Error(ErrorCode::invalid_input, "there is no subset " + in_quotes(*options.subset),
                     "only mxgmn tile sets have subsets", {source.file()});
    }
    return parsed;
}

/// Adds the tiles of that name or type, and returns whether there were any.
bool add_floor(ParsedRules& rules, std::string_view name) {
    const std::size_t before = rules.model.floor.size();
    for (std::size_t index = 0; index < rules.tiles.size(); ++index) {
        const auto tile = static_cast<wfc::TileIndex>(index);
        const formats::TileOrigin& origin = rules.tiles[tile];
        if (origin.name == name || origin.type == name || rules.model.rules.name(tile) == name) {
            rules.model.floor.push_back(tile);
        }
    }
    return rules.model.floor.size() != before;
}

Status choose_floor(ParsedRules& rules, const std::vector<std::string>& names,
                    const SourceText& source) {
    TileModel& model = rules.model;
    if (names.empty()) {
        if (model.floor.empty()) add_floor(rules, "floor");
        return {};
    }
    model.floor.clear();
    model.rooms = model.rooms.value_or(wfc::RoomHandling::keep);
    for (const std::string& name : names) {
        if (!name.empty() && add_floor(rules, name)) continue;
        std::set<std::string_view> known;
        for (const auto& tile : rules.tiles)
            known.insert(tile.type.empty() ? tile.name : tile.type);
        return Error(ErrorCode::invalid_input, "no tile has the name or type " + in_quotes(name),
                     suggest(name, std::vector(known.begin(), known.end())), {source.file()});
    }
    return {};
}

}  // namespace

Result<RulesFile> RulesFile::load(const std::filesystem::path& path, const RulesOptions& options) {
    const auto bytes = options.read(path, max_rules_bytes);
    if (!bytes) return bytes.error();
    auto source = formats::decode_text_or_xml(to_utf8(path), *bytes);
    if (!source) return source.error();
    auto parsed = parse(*source, path, options);
    if (!parsed) return parsed.error();
    if (const Status floor = choose_floor(*parsed, options.floor, *source); !floor)
        return floor.error();
    return RulesFile(std::make_shared<const RulesSource>(
        RulesSource{*std::move(parsed), *std::move(source), options.read, options.list}));
}

const TileModel& RulesFile::model() const {
    return source_->model;
}

SourceLocation RulesFile::place_of(wfc::TileIndex tile) const {
    return source_->text.locate(source_->tiles.at(tile).offset);
}

const std::vector<Diagnostic>& RulesFile::warnings() const {
    return source_->warnings;
}

}  // namespace tileloom
