#include "blazin/tiles.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>

#include <tileloom/core/spelling.hpp>
#include "blazin/socket.hpp"

namespace tileloom::formats {
namespace {

using js::Value;

struct Symmetry {
    std::int32_t turns = 1;
    bool mirrored = false;
};

Symmetry read_symmetry(Fields& fields, const Value& entry) {
    constexpr std::array<Symmetry, 10> meanings{
        {{1}, {4}, {1, true}, {4, true}, {1}, {2}, {2}, {4}, {4}, {4, true}}};
    const auto named = fields.optional([&] {
        return fields.choice(&entry, "symmetry",
                             {"none", "rotate", "mirror", "all", "X", "I", "\\", "L", "T", "F"});
    });
    return meanings[named.value_or(0)];
}

std::optional<double> read_weight(Fields& fields, const Value* holder, std::string_view key) {
    const auto weight = fields.number(holder, key);
    if (!weight) return {};
    if (!std::isfinite(*weight) || *weight < 0) {
        fields.fail(*holder->find(key), fmt::format("{} cannot be {}", key, *weight),
                    "use a positive number, or 0 for a tile that is only ever pinned");
    } else if (*weight == 0) {
        fields.warn(holder->find(key)->offset,
                    fmt::format("{} 0 means never picked; BlazinWFC read it as the default", key),
                    fmt::format("remove {} to get the default", key));
    }
    return weight;
}

std::array<std::string, 4> read_sockets(Fields& fields, const Value& entry) {
    std::array<std::string, 4> sockets;
    const Value* edges = fields.get(&entry, "edges", Value::Kind::array);
    if (!edges || edges->items.size() != 4) {
        fields.fail(edges ? *edges : entry,
                    fmt::format("a tile needs 4 edges, but this one has {}",
                                edges ? edges->items.size() : 0),
                    "write edges: [up, right, down, left]");
        return sockets;
    }
    for (const Side side : all_sides) {
        const Value& edge = edges->items[side];
        if (!fields.require(edge, Value::Kind::string, "an edge")) continue;
        if (edge.text.size() > max_socket_bytes) {
            fields.fail(edge, fmt::format("an edge takes at most {} bytes", max_socket_bytes),
                        "use one character for each kind of ground");
        }
        sockets[side] = edge.text;
    }
    return sockets;
}

std::string type_name(Fields& fields, const Value& type) {
    if (type.kind == Value::Kind::number) return fmt::format("{}", type.number);
    return fields.require(type, Value::Kind::string, "a type") ? type.text : "";
}

std::array<std::vector<Ban>, 4> read_bans(Fields& fields, const Value& entry) {
    constexpr std::array<std::string_view, 4> side_names{"up", "right", "down", "left"};
    std::array<std::vector<Ban>, 4> bans;
    const Value* exceptions = fields.get(&entry, "exceptions", Value::Kind::object);
    if (!exceptions) return bans;
    for (const Value& member : exceptions->items) {
        if (std::ranges::count(side_names, member.key) != 0) continue;
        fields.warn(member.key_offset, in_quotes(member.key) + " is not a side, so it is ignored",
                    suggest(member.key, side_names));
    }
    for (const Side side : all_sides) {
        const Value* types = exceptions->find(name_of(side));
        if (!types) continue;
        const bool is_list = types->kind == Value::Kind::array;
        for (const Value& type : is_list ? std::span(types->items) : std::span(types, 1)) {
            bans[side].push_back({type_name(fields, type), type.offset});
        }
    }
    return bans;
}

BlazinTile read_entry(Fields& fields, const Value& entry, std::uint32_t index, double base_weight) {
    fields.check_spelling(entry,
                          {"edges", "type", "exceptions", "weight", "layer", "name", "symmetry"});
    BlazinTile tile{.entry = index};
    tile.origin.offset = entry.offset;
    tile.origin.sockets = read_sockets(fields, entry);
    if (const Value* type = entry.find("type")) tile.origin.type = type_name(fields, *type);
    // A name that is not text is the game's own data.
    const Value* name = entry.find("name");
    const std::string& type = tile.origin.type;
    tile.name = name && !name->text.empty()
                    ? name->text
                    : fmt::format("{} {}", type.empty() ? "tile" : type, index);
    tile.origin.name = tile.name;
    tile.weight = read_weight(fields, &entry, "weight").value_or(base_weight);
    tile.layer = fields.integer(&entry, "layer", 0, max_layers - 1).value_or(0);
    tile.bans = read_bans(fields, entry);
    return tile;
}

BlazinTile oriented_copy(const BlazinTile& tile, bool mirrored, std::int32_t turns) {
    BlazinTile copy = tile;
    copy.orientation = Orientation{.flip_x = mirrored}.then(Orientation::quarter_turns(turns));
    if (mirrored) copy.name += " mirrored";
    if (turns != 0) copy.name += fmt::format(" turned {}", 90 * turns);
    for (const Side side : all_sides) {
        const Side moved = copy.orientation.apply(side);
        const std::string& socket = (*tile.origin.sockets)[side];
        (*copy.origin.sockets)[moved] = mirrored ? reversed(socket) : socket;
        copy.bans[moved] = tile.bans[side];
    }
    return copy;
}

}  // namespace

std::vector<BlazinTile> read_tiles(Fields& fields, const Value& list, const Value* options) {
    if (list.items.empty()) {
        fields.fail(list, "there are no tiles", "add one, such as { edges: ['A', 'A', 'A', 'A'] }");
    }
    const double base_weight = read_weight(fields, options, "baseWeight").value_or(10);
    std::vector<BlazinTile> tiles;
    std::vector<BlazinTile> copies;
    for (const Value& entry : list.items) {
        if (fields.error() || !fields.require(entry, Value::Kind::object, "a tile")) break;
        tiles.push_back(
            read_entry(fields, entry, static_cast<std::uint32_t>(tiles.size()), base_weight));
        const auto [turns, mirrored] = read_symmetry(fields, entry);
        for (std::int32_t copy = 1; copy < (mirrored ? 2 * turns : turns); ++copy) {
            copies.push_back(oriented_copy(tiles.back(), copy >= turns, copy % turns));
        }
        if (tiles.size() + copies.size() > wfc::max_tiles) {
            fields.fail(entry, fmt::format("there are more than {} tiles", wfc::max_tiles),
                        "remove some; each orientation counts as one");
        }
    }
    std::ranges::move(copies, std::back_inserter(tiles));
    return tiles;
}

}  // namespace tileloom::formats
