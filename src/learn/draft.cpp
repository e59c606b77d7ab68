#include "draft.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <tileloom/map/poses.hpp>
#include <tileloom/wfc/analysis.hpp>

#include "yaml_text.hpp"

namespace tileloom::learn {
namespace {

std::string reversed_words(std::string_view edge) {
    const std::size_t gap = edge.find(' ');
    if (gap == std::string_view::npos) return std::string(edge);
    return fmt::format("{} {}", reversed_words(edge.substr(gap + 1)), edge.substr(0, gap));
}

std::string list_of_names(const Draft& draft, const std::vector<wfc::TileIndex>& tiles) {
    constexpr std::size_t line_length = 80;
    std::string text = "[";
    std::size_t line_start = 0;
    for (const wfc::TileIndex tile : tiles) {
        if (text.size() > 1) text += ',';
        const bool is_full = text.size() - line_start > line_length;
        if (is_full) line_start = text.size();
        if (text.size() > 1) text += is_full ? "\n            " : " ";
        text += yaml_text(draft.tiles[tile].name);
    }
    return text + ']';
}

std::vector<std::string> keys_of(const DraftTile& tile) {
    std::vector<std::string> keys;
    std::string pictures;
    for (const auto& [layer, picture] : tile.pictures) {
        pictures += fmt::format("{}{}: {}", pictures.empty() ? "" : ", ", yaml_text(layer),
                                yaml_text(picture));
    }
    if (!pictures.empty()) keys.push_back("tiles: {" + pictures + "}");
    if (tile.weight != 1) keys.push_back("weight: " + yaml_weight(tile.weight));
    if (tile.edges != decltype(tile.edges){}) {
        keys.push_back(fmt::format("edges: [{}, {}, {}, {}]", yaml_text(tile.edges[0]),
                                   yaml_text(tile.edges[1]), yaml_text(tile.edges[2]),
                                   yaml_text(tile.edges[3])));
    }
    if (tile.turn) keys.emplace_back("turn: true");
    if (tile.mirror) keys.emplace_back("mirror: true");
    return keys;
}

void write_tile(const Draft& draft, const DraftTile& tile, std::string& text) {
    const std::string note = tile.note.empty() ? "" : "  # " + tile.note;
    text += "      " + yaml_text(tile.name) + ':';
    if (tile.right.empty() && tile.down.empty()) {
        text += fmt::format(" {{{}}}{}\n", list_words(keys_of(tile), ", "), note);
        return;
    }
    text += note + '\n';
    for (const std::string& key : keys_of(tile)) text += fmt::format("        {}\n", key);
    text += "        neighbours:\n";
    if (!tile.right.empty()) text += "          right: " + list_of_names(draft, tile.right) + '\n';
    if (!tile.down.empty()) text += "          down: " + list_of_names(draft, tile.down) + '\n';
}

void write_list(std::string_view key, const std::vector<std::string>& items, std::string& text) {
    if (!items.empty()) text += fmt::format("{}:\n", key);
    for (const std::string& item : items) text += fmt::format("  - {}\n", item);
}

}  // namespace

Result<wfc::RuleSet> Draft::rules() const {
    wfc::RuleSetSettings settings;
    // A side with a label shows that, and any other shows the tile's own index.
    std::map<std::string, wfc::Face> labels;
    const auto face_of = [&](const std::string& label) {
        return labels.try_emplace(label, static_cast<wfc::Face>(tiles.size() + labels.size()))
            .first->second;
    };
    for (wfc::Face tile = 0; tile < tiles.size(); ++tile) {
        std::array<wfc::Face, 4> faces{tile, tile, tile, tile};
        for (const Side side : all_sides) {
            const std::string& edge = tiles[tile].edges[side];
            if (edge.empty()) continue;
            faces[side] = face_of(edge);
            settings.fits.push_back({faces[side], side, face_of(reversed_words(edge))});
        }
        for (const wfc::TileIndex other : tiles[tile].right)
            settings.fits.push_back({tile, Side::right, other});
        for (const wfc::TileIndex other : tiles[tile].down)
            settings.fits.push_back({tile, Side::down, other});
        settings.tiles.push_back({tiles[tile].name, tiles[tile].weight, faces});
    }
    return wfc::RuleSet::create(settings);
}

std::string Draft::to_yaml() const {
    std::string text = "# ";
    for (const char byte : about) text += byte == '\n' ? "\n# " : std::string(1, byte);
    text += fmt::format("\ntileloom: 1\nsize: {}x{}\nretries: 3\ntile_size: {}x{}\n", size.width,
                        size.height, projection.cell_size.width, projection.cell_size.height);
    if (projection.kind == GridKind::isometric) text += "grid: isometric\n";
    if (background) text += "background: " + yaml_color(*background) + '\n';
    write_list("tilesets", tilesets, text);
    write_list("layers", layers, text);
    text += "steps:\n  - wfc:\n";
    std::vector<wfc::TileIndex> open;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        write_tile(*this, tiles[index], text);
        if (!tiles[index].collides) open.push_back(static_cast<wfc::TileIndex>(index));
    }
    if (!open.empty() && open.size() < tiles.size()) {
        text += "    # The tiles with no collision. To join them all, add \"connected: open\".\n";
        text += "    tags:\n      open: " + list_of_names(*this, open) + '\n';
    }
    if (quiet) text += "    quiet: true  # Some tiles can stand only at the border.\n";
    return text + further_keys + dress_step;
}

std::string name_in_recipe(Tile tile, std::span<const Tileset* const> tilesets) {
    const std::string& tileset = tilesets[tile.tileset()]->name();
    std::string name = fmt::format("{} {}", tileset, tile.id());
    const auto has_it_as_class = [&](const Tileset* one) {
        return std::ranges::any_of(one->settings().tiles, [&](const auto& entry) {
            return entry.second.class_name == name;
        });
    };
    // A class of that very name would be taken first.
    while (std::ranges::any_of(tilesets, has_it_as_class)) name.insert(tileset.size() + 1, "0");
    return name + spell_turns(tile.orientation());
}

std::string word_for(Tile tile, const TileData* data) {
    const std::int32_t pose = pose_of(tile.orientation());
    std::string word =
        data != nullptr && !data->class_name.empty() ? data->class_name : std::to_string(tile.id());
    if (pose != 0) word += pose >= 4 ? "-m" : "-r";
    return pose % 4 == 0 ? word : word + std::to_string(pose % 4 * 90);
}

void list_some(const std::vector<std::string>& lines, Diagnostic& warning) {
    constexpr std::size_t most_listed = 8;
    const std::size_t listed = lines.size() <= most_listed + 1 ? lines.size() : most_listed;
    warning.details.insert(warning.details.end(), lines.begin(),
                           lines.begin() + static_cast<std::ptrdiff_t>(listed));
    if (listed < lines.size())
        warning.details.push_back(fmt::format("and {} more", lines.size() - listed));
}

Result<Learned> finish_draft(Draft draft, const std::string& file, const std::string& remedy) {
    const auto rules = draft.rules();
    if (!rules) return rules.error();
    std::vector<std::string> lines;
    for (const auto [index, side] : wfc::find_dead_ends(*rules)) {
        DraftTile& tile = draft.tiles[index];
        const std::string fault = fmt::format(
            "{} {} it",
            rules->neighbours(index, side).empty() ? "nothing fits" : "only dead ends fit",
            relation(side));
        lines.push_back(fmt::format("{}{}: {}", in_quotes(tile.name),
                                    tile.note.empty() ? "" : " (" + tile.note + ")", fault));
        tile.note += (tile.note.empty() ? "" : "; ") + fault;
    }
    draft.quiet = !lines.empty();

    Learned learned{draft.to_yaml(), count_of(draft.tiles.size(), "tile")};
    if (lines.empty()) return learned;
    const auto usable =
        std::ranges::count_if(draft.tiles, [](auto& tile) { return tile.weight > 0; });
    const std::string cause = std::ssize(lines) == usable
                                  ? "every tile is a dead end, so only small maps can be made"
                                  : fmt::format("{} of {} can stand only near the edge of a map",
                                                lines.size(), learned.summary);
    list_some(lines, learned.warnings.emplace_back(warning_on(file, cause, remedy)));
    return learned;
}

}  // namespace tileloom::learn
