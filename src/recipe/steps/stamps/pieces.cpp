#include "steps/stamps/pieces.hpp"

#include <algorithm>

#include <utf8.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/map/poses.hpp>

#include "steps/stamps/map_piece.hpp"

namespace tileloom::recipe {
namespace {

void add_ink(rules::Stamp& stamp, const Ink& ink, Point cell) {
    for (const auto& entry : ink.tags) stamp.tags.push_back({cell, entry.tag, entry.value});
    for (const auto& entry : ink.labels) stamp.labels.push_back({cell, entry.layer, entry.choices});
    for (const rules::Marker& marker : ink.markers) {
        stamp.markers.push_back(marker);
        stamp.markers.back().transform.position = rules::center_of(cell);
    }
}

void add_ink_tags(Ink& ink, const Value& names, bool value) {
    for (const Value& name : names.items()) ink.tags.push_back({{}, name.tag(), value});
}

std::uint16_t posed_label(std::uint16_t label, Orientation orientation, Palette& palette) {
    if (label == 0 || label > palette.sprites().size()) return label;
    const Sprite sprite = palette.sprites()[label - 1];
    return palette.label_of(
        *Tile::pack(sprite.sheet_id, sprite.tileset, sprite.orientation.then(orientation)));
}

}  // namespace

std::vector<std::string> letters_of(std::string_view line) {
    std::vector<std::string> letters;
    for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(line)))
        utf8::append(letter, letters.emplace_back());
    return letters;
}

std::vector<std::string> split_words(std::string_view text, char separator) {
    std::vector<std::string> words;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find(separator));
        const std::size_t first = part.find_first_not_of(' ');
        if (first != std::string_view::npos)
            words.emplace_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return words;
}

std::vector<std::string> lines_of_drawing(const Value& drawing) {
    std::string lines = drawing.text();
    if (drawing.node().kind == DocumentNode::Kind::list) {
        for (const Value& row : drawing.items()) lines.append(row.text()).push_back('\n');
    }
    return split_lines(lines);
}

std::size_t entries_in(const rules::Stamp& stamp) {
    std::size_t entries = stamp.tags.size();
    for (const auto& entry : stamp.labels) entries += 3 + entry.choices.size();
    for (const rules::Marker& marker : stamp.markers) entries += 12 + 8 * marker.properties.size();
    return entries;
}

std::size_t entries_in(const PieceObject& object) {
    return 32 + 8 * object.object.properties.size() + object.object.shape.points.size();
}

std::vector<Key> ink_keys() {
    return {{"tag", list_of(Is::new_tag), "Tags to set."},
            {"untag", list_of(Is::new_tag), "Tags to clear."},
            {"tiles", table_of(Is::layer, Is::tile), "The tile to put on each of these layers."},
            {"erase", list_of(Is::layer), "Layers to empty."},
            {"marker", Is::new_marker, "A marker to leave."},
            {"properties", table_of(Is::text, Is::attribute), "That marker's properties."}};
}

Type ink_type() {
    return either_of({record_of(ink_keys()), list_of(Is::new_tag)});
}

Type drawing_type() {
    return either_of({Is::drawing, list_of(Is::text)});
}

Key legend_key() {
    return {"legend", table_of(Is::text, ink_type()),
            "What each letter of a drawing does to its cell; a name alone is a tag to set. A "
            "space, and a dot that is not listed, leave the cell as it is."};
}

Key level_key() {
    return {"level", Is::text,
            "Which level of that LDtk project, or map of that Tiled world. By default, its first."};
}

Piece read_file_piece(const Step& step, const Value& record) {
    if (!record.has("level")) return read_map_piece(step, record["file"]);
    return read_map_piece(step, record["file"], record["level"].text());
}

Ink read_ink(const Value& value) {
    Ink ink{.size = {1, 1}};
    if (!value.present()) return ink;
    if (value.node().kind != DocumentNode::Kind::table) {
        add_ink_tags(ink, value, true);
        return ink;
    }
    add_ink_tags(ink, value["untag"], false);
    add_ink_tags(ink, value["tag"], true);
    for (const Value& layer : value["erase"].items()) ink.labels.push_back({{}, layer.layer()});
    for (const auto& [layer, tile] : value["tiles"].entries())
        ink.labels.push_back({{}, layer.layer(), tile.tile()});
    if (value.has("marker")) {
        ink.markers.push_back({.type = value["marker"].marker()});
        ink.markers.back().properties = value["properties"].attributes();
    } else if (value.has("properties")) {
        value["properties"].fail("these properties belong to no marker", "add 'marker'");
    }
    return ink;
}

Legend read_legend(const Value& table) {
    Legend legend;
    for (const auto& [letter, ink] : table.entries()) {
        if (letters_of(letter.text()).size() != 1)
            letter.fail("a legend explains single letters, not " + in_quotes(letter.text()));
        legend[letter.text()] = read_ink(ink);
    }
    return legend;
}

bool afford_entries(const Step& step, std::size_t entries) {
    constexpr std::size_t most_entries = std::size_t{1} << 23;
    step.scope.piece_entries += entries;
    if (step.scope.piece_entries <= most_entries) return true;
    step.scope.fail(step.where, "the recipe's pieces, with their turns, take too much memory",
                    "use smaller or fewer pieces, or fewer turns");
    return false;
}

Piece read_drawing(const Step& step, const Value& drawing, const Legend& legend) {
    Piece piece;
    for (const std::string& line : lines_of_drawing(drawing))
        piece.letters.push_back(letters_of(line));
    std::size_t width = 0;
    for (const auto& row : piece.letters) width = std::max(width, row.size());
    if (width == 0 || std::max(width, piece.letters.size()) > rules::Stamp::max_side) {
        drawing.fail("a drawing takes 1 to " + std::to_string(rules::Stamp::max_side) +
                     " cells a side");
        return {{.size = {1, 1}}};
    }
    if (!afford_entries(step, width * piece.letters.size())) return {{.size = {1, 1}}};
    for (auto& row : piece.letters) row.resize(width, " ");
    piece.stamp.size = {static_cast<std::int32_t>(width),
                        static_cast<std::int32_t>(piece.letters.size())};
    for (const Point cell : CellsIn(piece.stamp.size)) {
        const std::string& letter = piece.letters[cell.y][cell.x];
        if (const auto ink = legend.find(letter); ink != legend.end()) {
            if (!afford_entries(step, entries_in(ink->second))) break;
            add_ink(piece.stamp, ink->second, cell);
            piece.drawn.push_back(cell);
        } else if (letter != " " && letter != ".") {
            drawing.fail(in_quotes(letter) + " in row " + std::to_string(cell.y + 1) +
                             " of the drawing is not in the legend",
                         "add it under 'legend'");
            return {{.size = {1, 1}}};
        }
    }
    return piece;
}

std::vector<Point> all_cells(Size size) {
    std::vector<Point> cells;
    cells.reserve(size.area());
    for (const Point cell : CellsIn(size)) cells.push_back(cell);
    return cells;
}

void underlay(const Step& step, rules::Stamp& stamp, const Ink& ink,
              const std::vector<Point>& cells) {
    if (!afford_entries(step, entries_in(ink) * cells.size())) return;
    rules::Stamp under;
    for (const Point cell : cells) add_ink(under, ink, cell);
    stamp.tags.insert(stamp.tags.begin(), under.tags.begin(), under.tags.end());
    stamp.labels.insert(stamp.labels.begin(), under.labels.begin(), under.labels.end());
    stamp.markers.insert(stamp.markers.begin(), under.markers.begin(), under.markers.end());
}

std::vector<std::int32_t> poses_allowed(bool turn, bool mirror) {
    std::vector<std::int32_t> poses;
    for (std::int32_t pose = 0; pose < pose_count; ++pose) {
        if ((turn || pose % 4 == 0) && (mirror || pose < 4)) poses.push_back(pose);
    }
    return poses;
}

rules::Stamp posed(const Step& step, const Piece& piece, std::int32_t pose, bool upright) {
    const rules::Stamp& stamp = piece.stamp;
    std::size_t entries = entries_in(stamp);
    for (const PieceLayer& layer : piece.layers)
        entries += 4 * (layer.tiles.size() + layer.values.size());
    if (!afford_entries(step, entries)) return {.size = stamp.size};
    rules::Stamp result = pose >= 4 ? stamp.mirrored() : stamp;
    for (std::int32_t turn = 0; turn < pose % 4; ++turn) result = result.turned();
    if (upright) {
        for (std::size_t index = 0; index < stamp.markers.size(); ++index)
            result.markers[index].transform.heading = stamp.markers[index].transform.heading;
    } else if (pose != 0) {
        for (auto& entry : result.labels) {
            for (auto& choice : entry.choices)
                choice.first = posed_label(choice.first, orientation_of(pose), step.scope.palette);
        }
    }
    add_piece_layers(step, piece, orientation_of(pose), upright, result);
    if (pose != 0) pose_piece_objects(step, piece, pose, upright, result);
    return result;
}

}  // namespace tileloom::recipe
