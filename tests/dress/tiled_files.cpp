#include "tiled_files.hpp"

#include <tileloom/core/random.hpp>
#include <tileloom/core/text.hpp>

namespace tileloom::testing::automapping {
namespace {

using std::to_string;

std::string size_xml(std::size_t width, std::size_t height) {
    return " width='" + to_string(width) + "' height='" + to_string(height) + "'";
}

std::string words_for(Tile tile, const Map& map) {
    if (tile.empty()) return "";
    return map.tilesets()[tile.tileset()]->name() + to_string(tile.id()) + "/" +
           to_string(tile.word() >> 28);
}

std::string words_for(const Properties& properties) {
    std::set<std::string> sorted;
    for (const Property& one : properties)
        sorted.insert(one.name + "=" + properties.get<std::string>(one.name).value_or("?") + " ");
    std::string words;
    for (const std::string& word : sorted) words += word;
    return words;
}

class CaseMaker {
public:
    CaseMaker(std::uint64_t seed, bool with_chance) : random_(seed), with_chance_(with_chance) {
        grid_ = pick<std::string>(
            {"orientation='orthogonal'", "orientation='orthogonal'", "orientation='isometric'",
             "orientation='staggered' staggeraxis='x' staggerindex='even'",
             "orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'"});
        is_infinite_ = one_in(4);
    }

    std::string rule_map() {
        const bool is_legacy = one_in(3);
        boxes_.clear();
        for (int slot = 0, count = between(1, 4); slot < count; ++slot)
            boxes_.push_back({1 + slot % 2 * 5, 1 + slot / 2 * 5, between(1, 3), between(1, 3)});
        std::string layers;
        if (is_legacy) {
            for (const char* name : pick<std::vector<const char*>>(
                     {{"Regions"}, {"regions_input", "regions_output"}, {"regions_input"}}))
                layers += layer_xml(name, drawn(90, {7}));
        }
        for (int count = between(1, 3); count > 0; --count) layers += input_layer();
        const std::vector<std::string> several{"", "1", "2"};
        const std::vector<std::string> one_and_none{"", "1"};
        // Without chance, each rule has one outcome.
        const auto index = pick<std::string>({"", "1"});
        for (int count = between(1, 3); count > 0; --count) {
            std::string own = index;
            if (with_chance_ || !is_legacy) own = pick(with_chance_ ? several : one_and_none);
            layers += layer_xml("output" + own + pick<std::string>({"_A", "_B", "_C", "_C", "_D"}),
                                drawn(45, {1, 2, 3, 4, 0x80000001, 201, empty, ignore}),
                                one_in(5) ? Options{{"mark", "m" + to_string(count)}} : Options{});
        }
        if (one_in(4)) layers += layer_xml("output9_D", drawn(50, {9}), {{"Probability", "0"}});
        if (one_in(3)) layers += objects_xml("output" + index + "_things", objects());
        if (one_in(3))
            layers += objects_xml("rule_options", object_xml(90, {0, 0, 88, 176}, rule_options(3)));
        if (one_in(5)) layers = "<group name='all'>" + layers + "</group>";
        return map_xml({11, 11}, layers, map_options(),
                       usual_tilesets() + sheet_xml("extra", "dig", 201), grid_);
    }

    std::string target(std::int32_t longest_side) {
        const Size size{between(4, longest_side), between(4, longest_side)};
        const auto corner =
            is_infinite_ ? std::optional(Point{between(-20, 3), between(-20, 3)}) : std::nullopt;
        std::string layers;
        for (const char* name : {"A", "B", "C"}) {
            if (*name != 'A' && one_in(3)) continue;
            Gids gids(size.height, std::vector<std::uint32_t>(size.width));
            for (auto& row : gids) {
                for (auto& gid : row)
                    gid = pick<std::uint32_t>(
                        {0, 0, 1, 1, 1, 2, 2, 3, 0x80000001, 0x20000002, 0x50000001});
            }
            const std::string layer =
                layer_xml(name, gids, {}, one_in(12) ? "locked='1'" : "", corner);
            layers += one_in(12) ? "<group name='shut' locked='1'>" + layer + "</group>" : layer;
        }
        if (one_in(2)) {
            layers += objects_xml("things", object_xml(1, {20, 20, 20, 10}) +
                                                object_xml(2, {-60, 56, 0, 0}) +
                                                object_xml(3, {56, 40, 0, 0}));
        }
        return map_xml(size, layers, {}, sheet_xml("art", "crypt", 1),
                       grid_ + (is_infinite_ ? " infinite='1'" : ""));
    }

    int between(int least, int most) {
        return least +
               static_cast<int>(random_.below(static_cast<std::uint32_t>(most - least + 1)));
    }

private:
    bool one_in(std::uint32_t count) { return random_.below(count) == 0; }

    template <typename T>
    T pick(const std::vector<T>& choices) {
        return choices[random_.below(static_cast<std::uint32_t>(choices.size()))];
    }

    Gids drawn(std::uint32_t percent, const std::vector<std::uint32_t>& palette) {
        Gids gids(11, std::vector<std::uint32_t>(11));
        for (const Rect box : boxes_) {
            for (int cell = 0; cell < box.width * box.height; ++cell) {
                if (random_.below(100) < percent)
                    gids[box.y + cell / box.width][box.x + cell % box.width] = pick(palette);
            }
        }
        return gids;
    }

    void maybe(Options& options, std::uint32_t rarity, const char* name,
               const std::vector<std::string>& values = {"true"}) {
        if (one_in(rarity)) options.emplace_back(name, pick(values));
    }

    std::string input_layer() {
        Options options;
        maybe(options, 10, "AutoEmpty");
        maybe(options, 5, "IgnoreHorizontalFlip");
        maybe(options, 9, "IgnoreVerticalFlip");
        maybe(options, 4, "IgnoreDiagonalFlip");
        maybe(options, 4, "IgnoreHexRotate120");
        auto name = pick<std::string>({"input", "input", "Input", "inputnot"});
        name += pick<std::string>({"", "", "", "2"});
        name += pick<std::string>({"_A", "_A", "_A", "_B", "_C"});
        return layer_xml(name,
                         drawn(50, {1, 1, 1, 1, 2, 2, 2, 3, 0x80000001, negate, ignore, non_empty,
                                    empty, other}),
                         options);
    }

    std::string objects() {
        std::string text;
        int id = 0;
        for (const Rect box : boxes_) {
            const Vec2 size = pick<Vec2>({{16, 16}, {0, 0}, {20, 9}});
            const double inset = size.x == 16 ? 0 : 3;
            const bool is_tile = size.x == 16 && one_in(2);
            text += object_xml(
                ++id, Box::at({box.x * 16 + inset, box.y * 16 + inset + (is_tile ? 16 : 0)}, size),
                {{"kind", "chest"}}, is_tile ? "gid='202'" : "");
        }
        return text;
    }

    Options rule_options(std::uint32_t rarity) {
        Options options;
        // On an infinite map, Tiled's other periods shift with the outline of what was drawn.
        const auto periods =
            is_infinite_ ? std::vector<std::string>{"2"} : std::vector<std::string>{"2", "3", "4"};
        maybe(options, rarity, "ModX", periods);
        maybe(options, rarity, "mody", periods);
        maybe(options, rarity, "OffsetX", {"1", "-1", "2"});
        maybe(options, rarity, "OffsetY", {"1", "-2"});
        maybe(options, rarity, "NoOverlappingOutput", {"true", "true", "false"});
        maybe(options, rarity, "IgnoreLock");
        maybe(options, 3 * rarity, "Disabled");
        if (with_chance_) maybe(options, 3, "Probability", {"0.5"});
        return options;
    }

    Options map_options() {
        Options options = rule_options(7);
        maybe(options, 5, "DeleteTiles", {"true", "yes"});
        maybe(options, 5, "MatchOutsideMap");
        maybe(options, 6, "OverflowBorder");
        maybe(options, 9, "WrapBorder");
        maybe(options, 3, "MatchInOrder", {"true", "true", "false"});
        maybe(options, 7, "AutomappingRadius", {"1", "2"});
        maybe(options, 12, "NoOverlappingRules", {"1"});
        return options;
    }

    Random random_;
    bool with_chance_;
    bool is_infinite_ = false;
    std::string grid_;
    std::vector<Rect> boxes_;
};

}  // namespace

std::string sheet_xml(const std::string& name, const std::string& example_name,
                      std::uint32_t first_gid, const std::string& inside) {
    return "<tileset firstgid='" + to_string(first_gid) + "' name='" + name +
           "' tilewidth='16' tileheight='16'><image source='" +
           example(example_name + "/tiles.png").generic_string() + "'/>" + inside + "</tileset>\n";
}

std::string usual_tilesets() {
    return sheet_xml("art", "crypt", 1) +
           "<tileset firstgid='101' source=':/automap-tiles.tsx'/>\n";
}

std::string properties_xml(const Options& options) {
    std::string text;
    for (const auto& [name, value] : options) {
        const bool is_number = value.find_first_not_of("-.0123456789") == std::string::npos;
        const char* type = value.find('.') == std::string::npos ? "int" : "float";
        if (!is_number) type = value == "true" || value == "false" ? "bool" : "string";
        text.append("<property name='").append(name).append("' type='").append(type);
        text.append("' value='").append(value).append("'/>");
    }
    return text.empty() ? "" : "<properties>" + text + "</properties>\n";
}

std::string layer_xml(const std::string& name, const Gids& gids, const Options& options,
                      const std::string& attributes, std::optional<Point> corner) {
    std::string cells;
    for (const auto& row : gids) {
        for (const std::uint32_t gid : row) cells += to_string(gid) + ",";
    }
    cells.pop_back();
    const std::string size = size_xml(gids[0].size(), gids.size());
    if (corner) {
        cells = "<chunk x='" + to_string(corner->x) + "' y='" + to_string(corner->y) + "'" + size +
                ">" + cells + "</chunk>";
    }
    return "<layer name='" + name + "'" + size + " " + attributes + ">" + properties_xml(options) +
           "<data encoding='csv'>" + cells + "</data></layer>\n";
}

std::string object_xml(int id, Box box, const Options& options, const std::string& attributes) {
    return "<object id='" + to_string(id) + "' x='" + to_string(box.x) + "' y='" +
           to_string(box.y) + "' width='" + to_string(box.width) + "' height='" +
           to_string(box.height) + "' " + attributes + ">" + properties_xml(options) +
           "</object>\n";
}

std::string objects_xml(const std::string& name, const std::string& objects) {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>\n";
}

std::string map_xml(Size size, const std::string& layers, const Options& options,
                    const std::string& tilesets, const std::string& attributes) {
    return "<map version='1.10' " + attributes + size_xml(size.width, size.height) +
           " tilewidth='16' tileheight='16' nextobjectid='100'>\n" + properties_xml(options) +
           tilesets + layers + "</map>\n";
}

Map map_at(const fs::path& path) {
    auto map = load_map(path, {.images = false});
    if (!map) throw std::runtime_error(tileloom::to_string(map.error()));
    return *std::move(map);
}

DressRules rules_at(const fs::path& path) {
    const auto rules = load_dress_rules(path, {.images = false});
    if (!rules) throw std::runtime_error(tileloom::to_string(rules.error()));
    return *rules;
}

std::map<std::string, std::string> contents_by_layer(const Map& map) {
    std::map<std::string, std::string> contents;
    for (const Layer& layer : map.layers()) {
        std::string words;
        if (const TileLayer* tiles = layer.tiles()) {
            tiles->for_each_tile(tiles->used_area(), [&](Point cell, Tile tile) {
                words += tileloom::to_string(cell) + words_for(tile, map) + "\n";
            });
        } else if (layer.objects()) {
            std::multiset<std::string> sorted;
            for (const MapObject& one : layer.objects()->objects) {
                sorted.insert(one.name + " " + to_string(one.shape.position.x) + " " +
                              to_string(one.shape.position.y) + " " + to_string(one.shape.size.x) +
                              words_for(one.tile, map) + " " + words_for(one.properties) + "\n");
            }
            for (const std::string& line : sorted) words += line;
        }
        if (!words.empty()) contents[layer.name] += words_for(layer.properties) + "\n" + words;
    }
    return contents;
}

void write_random_case(const Scratch& scratch, const std::string& folder, std::uint64_t seed,
                       bool with_chance, std::int32_t longest_side) {
    CaseMaker maker(seed, with_chance);
    std::string list;
    for (int count = maker.between(1, 3); count > 0; --count) {
        const std::string name = "rules" + to_string(count) + ".tmx";
        scratch.write((fs::path(folder) / name).string(), maker.rule_map());
        list += name + "\n";
    }
    scratch.write(folder + "/rules.txt", list);
    scratch.write(folder + "/map.tmx", maker.target(longest_side));
}

}  // namespace tileloom::testing::automapping
