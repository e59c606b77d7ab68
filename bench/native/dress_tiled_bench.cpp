// Tiled's Automapping: the sewer example of ../shared/corpus beside Tiled itself, and a rule map
// with hundreds of rules.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/random.hpp>
#include <tileloom/formats/dress_rules.hpp>

namespace tileloom::automapping_bench {
namespace {

namespace fs = std::filesystem;

fs::path sewer_file(const char* name) {
    return (fs::path(TILELOOM_SOURCE_DIR) / "../shared/corpus/tiled/examples/sewer_automap" / name)
        .lexically_normal();
}

/// The example's painted layer, repeated.
Map painted_sewers(const Map& example, std::int32_t side) {
    Map map = *Map::create({{side, side}, example.projection()});
    for (const auto& tileset : example.tilesets()) (void)map.add_tileset(tileset);
    TileLayer& set = *(*map.add_tile_layer({"set"}))->tiles();
    const TileLayer& pattern = *example.find_layer("set")->tiles();
    for (const Point cell : CellsIn(map.size()))
        (void)set.set_tile(cell, pattern.tile_at(wrapped(cell, example.size())));
    return map;
}

struct Sewers {
    Result<Map> example = load_map(sewer_file("sewers.tmx"));
    Result<DressRules> rules = load_dress_rules(sewer_file("rules.txt"));

    bool are_there(benchmark::State& state) const {
        if (!example || !rules) state.SkipWithError("the corpus of ../shared is not there");
        return example && rules;
    }
};

std::int32_t side_in(const benchmark::State& state) {
    return static_cast<std::int32_t>(state.range(0));
}

template <typename MakeMap>
void time_dressing(benchmark::State& state, const DressRules& rules, MakeMap make_map) {
    std::optional<Map> map;
    for ([[maybe_unused]] auto round : state) {
        state.PauseTiming();
        map = make_map();
        state.ResumeTiming();
        if (!dress(*map, rules)) state.SkipWithError("dressing failed");
    }
}

/// Paints one of the layer's own tiles on a random cell.
void time_edits(benchmark::State& state, const DressRules& rules, Map map) {
    Layer& layer = *map.find_layer(rules.inputs()[0]);
    auto dresser = Dresser::create(map, rules);
    Random random(1);
    const auto any_cell = [&] {
        const auto side = static_cast<std::uint32_t>(side_in(state));
        return Point{static_cast<std::int32_t>(random.below(side)),
                     static_cast<std::int32_t>(random.below(side))};
    };
    for ([[maybe_unused]] auto round : state) {
        const Point cell = any_cell();
        (void)layer.tiles()->set_tile(cell, layer.tiles()->tile_at(any_cell()));
        if (!dresser->update(layer, Rect::at(cell, {1, 1}))) state.SkipWithError("an edit failed");
    }
}

void automap_sewers(benchmark::State& state) {
    const Sewers sewers;
    if (!sewers.are_there(state)) return;
    time_dressing(state, *sewers.rules,
                  [&] { return painted_sewers(*sewers.example, side_in(state)); });
}

void automap_sewers_edit(benchmark::State& state) {
    const Sewers sewers;
    if (sewers.are_there(state))
        time_edits(state, *sewers.rules, painted_sewers(*sewers.example, side_in(state)));
}

/// Tiled times its own call, so neither its start nor reading the map counts.
void automap_sewers_in_tiled(benchmark::State& state) {
    const Sewers sewers;
    if (!sewers.are_there(state)) return;
    const fs::path home = fs::temp_directory_path() / "tileloom-automap-bench";
    fs::create_directories(home / "tiled/extensions");
    (void)save_map(painted_sewers(*sewers.example, side_in(state)), home / "map.tmx");
    std::ofstream(home / "tiled/extensions/automap.js")
        << "const rules = " << sewer_file("rules.txt") << R"(;
tiled.assetOpened.connect(map => Qt.callLater(() => {
  const start = Date.now();
  map.autoMap(rules);
  const time = Date.now() - start, file = new TextFile(map.fileName + '.ms', TextFile.WriteOnly);
  file.write(map.layerCount > 1 ? time : 0);
  file.commit();
  while (map.modified) map.undo();
  tiled.trigger('Quit');
}));)";
    const std::string command = "TILED_HOME='" + home.string() +
                                "' timeout 120 '" TILELOOM_SOURCE_DIR
                                "/build/tiled/bin/tiled' --new-instance '" +
                                (home / "map.tmx").string() + "' >/dev/null 2>&1";
    for ([[maybe_unused]] auto round : state) {
        double milliseconds = 0;
        // NOLINTNEXTLINE(bugprone-command-processor): the peer is a program.
        if (std::system(command.c_str()) == 0) std::ifstream(home / "map.tmx.ms") >> milliseconds;
        if (milliseconds == 0) state.SkipWithError("Tiled did not run; try scripts/install tiled");
        state.SetIterationTime(milliseconds / 1000);
    }
    fs::remove_all(home);
}

constexpr std::uint32_t terrains = 5;

/// One rule for each way in which the terrains can meet at the corners of a square: 625.
DressRules corner_rules() {
    constexpr std::uint32_t side = 3 * terrains * terrains;
    std::string input;
    std::string output;
    for (std::uint32_t cell = 0; cell < side * side; ++cell) {
        const std::uint32_t x = cell % side;
        const std::uint32_t y = cell / side;
        const std::uint32_t pair = y % 3 == 0 ? x / 3 : y / 3;
        const std::uint32_t terrain = x % 3 == 0 ? pair % terrains : pair / terrains;
        const char* comma = cell == 0 ? "" : ",";
        input += comma + std::to_string(x % 3 == 2 || y % 3 == 2 ? 0 : 1 + terrain);
        output += comma + std::to_string(x % 3 == 0 && y % 3 == 0 ? 6 + cell : 0);
    }
    const std::string size = "width='" + std::to_string(side) + "' height='" + std::to_string(side);
    const std::string text =
        "<map " + size + "' tilewidth='8' tileheight='8'><tileset firstgid='1' name='art' " +
        "tilewidth='8' tileheight='8'><image source='art.png' width='800' "
        "height='800'/></tileset>" +
        "<layer name='input_ground'><data encoding='csv'>" + input + "</data></layer>" +
        "<layer name='output_art'><data encoding='csv'>" + output + "</data></layer></map>";
    const auto read = [&](const fs::path& path, std::size_t) -> Result<std::string> {
        if (path == "rules.tmx") return text;
        return Error(ErrorCode::io, "there is no such file");
    };
    return *load_dress_rules("rules.tmx", {.images = false, .read = read});
}

/// Noise, so that every rule matches everywhere now and then.
Map painted_noise(const DressRules& rules, std::int32_t side) {
    Map map = *rules.blank_map({side, side});
    TileLayer& ground = *map.find_layer("ground")->tiles();
    Random random(1);
    for (const Point cell : CellsIn(map.size()))
        (void)ground.set_tile(cell, *Tile::pack(random.below(terrains)));
    return map;
}

void automap_625_rules(benchmark::State& state) {
    const DressRules rules = corner_rules();
    time_dressing(state, rules, [&] { return painted_noise(rules, side_in(state)); });
}

void automap_625_rules_edit(benchmark::State& state) {
    const DressRules rules = corner_rules();
    time_edits(state, rules, painted_noise(rules, side_in(state)));
}

// 3238² is ten times 1024².
BENCHMARK(automap_sewers)->Arg(256)->Arg(1024)->Arg(3238)->Unit(benchmark::kMillisecond);
BENCHMARK(automap_sewers_in_tiled)
    ->Arg(1024)
    ->Iterations(1)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(automap_sewers_edit)->Arg(256)->Arg(2048)->Unit(benchmark::kMicrosecond);
BENCHMARK(automap_625_rules)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK(automap_625_rules_edit)->Arg(256)->Arg(2048)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace tileloom::automapping_bench
