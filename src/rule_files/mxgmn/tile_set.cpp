#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/text.hpp>

#include <tileloom/core/spelling.hpp>
#include <tileloom/map/poses.hpp>
#include "mxgmn/symmetry.hpp"
#include "rules_source.hpp"

namespace tileloom::formats {
namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string_view attribute(pugi::xml_node node, const char* name, const char* fallback = "") {
    return trimmed(node.attribute(name).as_string(fallback));
}

/// The offset of an element's "<".
std::size_t offset_of(pugi::xml_node node) {
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0));
}

class TileSetReader {
public:
    TileSetReader(const SourceText& source, pugi::xml_node set) : source_(source), set_(set) {}

    Result<ParsedRules> read(const std::optional<std::string>& subset) {
        check_spelling(set_, 0);
        Status status = read_unique();
        for (const pugi::xml_node tile : set_.child("tiles").children("tile")) {
            if (status) status = read_tile(tile);
        }
        if (status && subset) status = choose_subset(*subset);
        if (status) status = add_variants();
        for (const pugi::xml_node neighbor : set_.child("neighbors").children("neighbor")) {
            if (status) status = read_neighbor(neighbor);
        }
        if (!status) return status.error();

        auto rules = wfc::RuleSet::create(settings_);
        if (!rules) return rules.error();
        TileModel::Layer ground{"ground"};
        for (const TileOrigin& origin : origins_) ground.sprite_of_tile.push_back(origin.sprite);
        return ParsedRules{.model = {*rules, std::move(sprites_), {std::move(ground)}},
                           .tiles = std::move(origins_),
                           .warnings = std::move(warnings_),
                           .images = {.files = std::move(files_)}};
    }

private:
    struct Entry {
        std::string_view name;
        SymmetryClass symmetry;
        double weight;
        std::size_t offset;
        bool chosen = true;
        std::uint32_t first_tile = 0;
    };

    struct Variant {
        const Entry* entry;
        std::uint32_t number;

        wfc::Face after(std::uint32_t transform) const {
            return entry->first_tile + entry->symmetry.transformed(number, transform);
        }
    };

    Error fault(pugi::xml_node node, std::string cause, std::string remedy) const {
        return source_.error(offset_of(node), std::move(cause), std::move(remedy));
    }

    Error unknown_tile(pugi::xml_node node, std::string_view name) const {
        return fault(node, "there is no tile " + in_quotes(name),
                     suggest(name, names_of(entries_, &Entry::name)));
    }

    void check_spelling(pugi::xml_node node, int depth) {
        constexpr std::array<std::string_view, 7> elements{
            "set", "tiles", "tile", "neighbors", "neighbor", "subsets", "subset"};
        constexpr std::array<std::string_view, 6> attributes{"name", "symmetry", "weight",
                                                             "left", "right",    "unique"};
        const auto check = [&](std::string_view word, Names known) {
            if (std::ranges::count(known, word) != 0 || warnings_.size() == max_findings ||
                !nearest_name(word, known))
                return;
            warnings_.push_back(source_.warning(offset_of(node), in_quotes(word) + " is ignored",
                                                suggest(word, known)));
        };
        check(node.name(), elements);
        for (const pugi::xml_attribute entry : node.attributes()) check(entry.name(), attributes);
        if (depth == 3) return;
        for (const pugi::xml_node child : node.children()) check_spelling(child, depth + 1);
    }

    Status read_unique() {
        const std::string_view text = attribute(set_, "unique", "false");
        const auto is = [&](std::initializer_list<std::string_view> words) {
            return std::ranges::count(words, text) != 0;
        };
        unique_ = is({"true", "True", "TRUE", "1"});
        if (unique_ || is({"false", "False", "FALSE", "0"})) return {};
        return fault(set_, "unique cannot be " + in_quotes(text), R"(write "True" or "False")");
    }

    Status read_tile(pugi::xml_node node) {
        const std::string_view name = attribute(node, "name");
        if (name.empty()) return fault(node, "the tile has no name", R"(add name="...")");
        if (!places_.try_emplace(name, entries_.size()).second) {
            return fault(node, "there are two tiles named " + in_quotes(name), "rename one");
        }
        const std::string_view letter = attribute(node, "symmetry", "X");
        const auto symmetry = SymmetryClass::parse(letter);
        if (!symmetry) {
            return fault(node, "symmetry cannot be " + in_quotes(letter),
                         "choose from X, I, L, T, F and \\");
        }
        const std::string_view text = attribute(node, "weight", "1");
        const double weight = parse_number<double>(text).value_or(-1);
        if (!std::isfinite(weight) || weight < 0) {
            return fault(node, "weight cannot be " + in_quotes(text),
                         "use a number of 0 or more, with a point for decimals: 0.5");
        }
        entries_.push_back({name, *symmetry, weight, offset_of(node)});
        return {};
    }

    Status choose_subset(std::string_view wanted) {
        const pugi::xml_node subsets = set_.child("subsets");
        std::vector<std::string_view> names;
        for (const pugi::xml_node subset : subsets.children("subset")) {
            names.push_back(attribute(subset, "name"));
            if (names.back() != wanted) continue;
            for (Entry& entry : entries_) entry.chosen = false;
            for (const pugi::xml_node tile : subset.children("tile")) {
                const auto place = places_.find(attribute(tile, "name"));
                if (place != places_.end()) {
                    entries_[place->second].chosen = true;
                } else if (warnings_.size() < max_findings) {
                    warnings_.push_back(unknown_tile(tile, attribute(tile, "name")));
                    warnings_.back().severity = Severity::warning;
                }
            }
            return {};
        }
        return fault(subsets.empty() ? set_ : subsets, "there is no subset " + in_quotes(wanted),
                     suggest(wanted, names));
    }

    /// Tiles outside the subset keep their cells, so that one sheet serves every subset.
    Status add_variants() {
        std::uint32_t sheet_id = 0;
        for (Entry& entry : entries_) {
            entry.first_tile = static_cast<std::uint32_t>(sprites_.size());
            const std::uint32_t count = entry.symmetry.variant_count();
            for (std::uint32_t variant = 0; entry.chosen && variant < count; ++variant) {
                add_variant(entry, variant, unique_ ? sheet_id + variant : sheet_id);
            }
            sheet_id += unique_ ? count : 1;
            if (sprites_.size() > wfc::max_tiles) {
                return source_.error(entry.offset,
                                     fmt::format("there are more than {} tiles", wfc::max_tiles),
                                     "remove some; each orientation counts as one");
            }
        }
        if (!sprites_.empty()) return {};
        return fault(set_, entries_.empty() ? "the set has no tiles" : "the subset has no tiles",
                     R"(list them as <tiles><tile name="grass" symmetry="X"/></tiles>)");
    }

    void add_variant(const Entry& entry, std::uint32_t variant, std::uint32_t sheet_id) {
        const std::string name = fmt::format("{} {}", entry.name, variant);
        origins_.push_back(
            {entry.offset, static_cast<SpriteIndex>(sprites_.size()), std::string(entry.name)});
        settings_.tiles.push_back({name, entry.weight});
        sprites_.push_back(
            {name, sheet_id, unique_ ? Orientation{} : SymmetryClass::orientation_of(variant)});
        if (unique_ || variant == 0) {
            files_.push_back(
                {sheet_id, fmt::format("{}.png", unique_ ? name : entry.name), entry.offset});
        }
    }

    /// "name", or "name 3".
    Result<Variant> read_variant(pugi::xml_node node, const char* key) const {
        const std::string_view text = attribute(node, key);
        if (text.empty()) {
            return fault(node, fmt::format("the neighbor has no {} tile", key),
                         R"(write <neighbor left="a" right="b 1"/>)");
        }
        const std::size_t space = text.rfind(' ');
        const bool numbered = space != std::string_view::npos && !places_.contains(text);
        const std::string_view name = numbered ? trimmed(text.substr(0, space)) : text;
        const std::string_view digit = numbered ? text.substr(space + 1) : "0";
        const auto place = places_.find(name);
        if (place == places_.end()) return unknown_tile(node, name);
        if (digit.size() != 1 || digit[0] < '0' || digit[0] > '7') {
            return fault(
                node,
                fmt::format("tile {} has no orientation {}", in_quotes(name), in_quotes(digit)),
                "orientations run from 0 to 7");
        }
        const Entry& entry = entries_[place->second];
        return Variant{&entry, entry.symmetry.transformed(0, digit[0] - '0')};
    }

    /// A pair holds however the two tiles are turned or mirrored together.
    Status read_neighbor(pugi::xml_node node) {
        const auto left = read_variant(node, "left");
        if (!left) return left.error();
        const auto right = read_variant(node, "right");
        if (!right) return right.error();
        if (!left->entry->chosen || !right->entry->chosen) return {};
        for (std::uint32_t transform = 0; transform < 8; ++transform) {
            const Side side = SymmetryClass::orientation_of(transform).apply(Side::right);
            settings_.fits.push_back({left->after(transform), side, right->after(transform)});
        }
        return {};
    }

    const SourceText& source_;
    pugi::xml_node set_;
    bool unique_ = false;
    std::vector<Entry> entries_;
    std::map<std::string_view, std::size_t> places_;
    wfc::RuleSetSettings settings_;
    std::vector<Sprite> sprites_;
    std::vector<TileOrigin> origins_;
    std::vector<LooseImages::File> files_;
    std::vector<Diagnostic> warnings_;
};

}  // namespace

Result<ParsedRules> read_mxgmn(const SourceText& source, const std::filesystem::path& path,
                               const std::optional<std::string>& subset) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        source.text().data(), source.text().size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        return source.error(static_cast<std::size_t>(parsed.offset),
                            fmt::format("the XML is malformed: {}", parsed.description()),
                            "look for a missing quote, \"/>\" or closing tag here or just before");
    }
    const pugi::xml_node set = document.document_element();
    if (std::string_view(set.name()) != "set") {
        return source.error(offset_of(set),
                            "expected a tile set, but found " + in_quotes(set.name()),
                            "an mxgmn tile set is <set> with <tiles> and <neighbors> inside");
    }
    auto rules = TileSetReader(source, set).read(subset);
    // Sets keep their images in a folder of their own name; older ones, beside a data.xml.
    if (rules) rules->images.folders = {path.parent_path() / path.stem(), path.parent_path()};
    return rules;
}

}  // namespace tileloom::formats
