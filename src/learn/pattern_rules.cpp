#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/lists.hpp>
#include <tileloom/core/text.hpp>

#include "samples.hpp"

namespace tileloom::learn {
namespace {

/// Ground and fillings, which lie beside themselves both ways. If they turned too, no turned
/// pattern would join an unturned one.
std::vector<bool> find_fillers(const Samples& samples) {
    std::vector<std::uint8_t> ways(samples.stacks.size());
    for (const Samples::Example& sample : samples.positives) {
        for (const Point cell : CellsIn(sample.cells.size())) {
            const wfc::Symbol symbol = sample.cells[cell];
            if (cell.x > 0 && sample.cells[cell + step(Side::left)] == symbol) ways[symbol] |= 1;
            if (cell.y > 0 && sample.cells[cell + step(Side::up)] == symbol) ways[symbol] |= 2;
        }
    }
    return mapped(ways, [](std::uint8_t found) { return found == 3; });
}

/// Marks the draft's tiles that turn or mirror, and gives `settings` the symbols that they become.
Status pose_tiles(Samples& samples, wfc::PatternSettings& settings) {
    if (samples.are_pixels || (!settings.turn && !settings.mirror)) return {};
    const std::vector<bool> fillers = find_fillers(samples);
    for (std::size_t symbol = 0; symbol < samples.stacks.size(); ++symbol) {
        const bool stays = symbol < fillers.size() && fillers[symbol];
        if (symbol < fillers.size() && !stays) {
            samples.draft.tiles[symbol].turn = settings.turn;
            samples.draft.tiles[symbol].mirror = settings.mirror;
        }
        const auto posed = [&](bool wanted, Orientation change) {
            Stack stack = samples.stacks[symbol];
            for (std::size_t layer = 0; wanted && !stays && layer < stack.size(); ++layer) {
                const Tile tile = Tile::from_word(stack[layer]);
                if (tile.empty() || samples.layers[layer].holds_values) continue;
                stack[layer] =
                    Tile::pack(tile.id(), tile.tileset(), tile.orientation().then(change))->word();
            }
            return samples.add(stack);
        };
        settings.turned_symbols.push_back(posed(settings.turn, Orientation::quarter_turns(1)));
        settings.mirrored_symbols.push_back(posed(settings.mirror, {.flip_x = true}));
    }
    if (samples.stacks.size() < most_tiles) return {};
    return Error(ErrorCode::invalid_input,
                 fmt::format("with their turns, the samples hold more than {} tiles", most_tiles),
                 "use less symmetry, or fewer layers");
}

void write_rows(std::string_view key, const std::vector<Samples::Example>& examples, Draft& draft) {
    if (examples.empty()) return;
    std::size_t width = 1;
    for (const DraftTile& tile : draft.tiles) width = std::max(width, tile.name.size());
    // Long names are rare, and would spread every column.
    const std::size_t column = width == 1 ? 0 : std::min<std::size_t>(width, 4) + 1;
    std::string& text = draft.further_keys;
    text += fmt::format("      {}:\n", key);
    for (const Samples::Example& example : examples) {
        text += "        - |\n";
        for (std::int32_t y = 0; y < example.cells.size().height; ++y) {
            text += "          ";
            for (const wfc::Symbol symbol : example.cells.row(y)) {
                const std::string_view name =
                    symbol == wfc::no_symbol ? std::string_view("?") : draft.tiles[symbol].name;
                text += name;
                if (column != 0) text.append(std::max(column, name.size() + 1) - name.size(), ' ');
            }
            text.resize(text.find_last_not_of(' ') + 1);
            text += '\n';
        }
    }
}

void write_patterns(Samples& samples, const wfc::PatternSettings& settings) {
    Draft& draft = samples.draft;
    draft.further_keys = fmt::format("    patterns:\n      size: {}\n", settings.side);
    for (const auto& [key, is_set] : {std::pair("periodic", settings.periodic),
                                      {"ground", settings.ground},
                                      {"turn", settings.turn},
                                      {"mirror", settings.mirror}}) {
        if (is_set) draft.further_keys += fmt::format("      {}: true\n", key);
    }
    write_rows("samples", samples.positives, draft);
    write_rows("never", samples.negatives, draft);
    draft.about = fmt::format(
        "Learned from {}. Every {} square of a map is one that the samples below hold.\n"
        "A tile's weight multiplies how often it is picked, and 0 switches it off.",
        in_quotes(samples.positives.front().file), to_string(Size{settings.side, settings.side}));
}

std::optional<Diagnostic> warn_of_dead_ends(const Samples& samples, const wfc::Patterns& patterns) {
    if (patterns.dead_ends.empty()) return {};
    std::vector<bool> shown(samples.stacks.size());
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        const auto pattern = static_cast<wfc::TileIndex>(index);
        if (std::ranges::binary_search(patterns.dead_ends, pattern)) continue;
        for (const Point cell : CellsIn(Size{patterns.side, patterns.side}))
            shown[patterns.at(pattern, {cell.x, -cell.y})] = true;
    }
    Diagnostic warning = warning_on(
        samples.positives.front().file,
        fmt::format(
            "{} of {} lead only to the edge of a sample, and can stand only near that of a map",
            patterns.dead_ends.size(), count_of(patterns.size(), "pattern")),
        "leave plain ground all round the sample, use smaller patterns, or say that it repeats "
        "(--periodic)");
    std::vector<std::string> lost;
    for (std::size_t tile = 0; tile < samples.draft.tiles.size(); ++tile) {
        if (!shown[tile])
            lost.push_back(in_quotes(samples.draft.tiles[tile].name) + " is in no other pattern");
    }
    list_some(lost, warning);
    return warning;
}

}  // namespace

Result<Learned> learn_patterns(Samples& samples, bool periodic, const PatternOptions& options,
                               const Job& job) {
    wfc::PatternSettings settings{.side = options.side,
                                  .periodic = periodic,
                                  .ground = options.ground,
                                  .turn = options.turn,
                                  .mirror = options.mirror};
    if (const Status posed = pose_tiles(samples, settings); !posed) return posed.error();
    settings.samples = mapped(samples.positives, &Samples::Example::cells);
    auto patterns = wfc::find_patterns(settings, job);
    if (patterns && !samples.negatives.empty()) {
        const std::size_t before = patterns->size();
        settings.negative_samples = mapped(samples.negatives, &Samples::Example::cells);
        patterns = wfc::find_patterns(settings, job);
        if (patterns && patterns->size() == before) {
            samples.warnings.push_back(warning_on(
                samples.negatives.front().file, "the negative samples rule out no pattern",
                "paint what is wrong as whole rectangles, with all their layers"));
        }
    }
    if (!patterns) return patterns.error();

    write_patterns(samples, settings);
    Learned learned{samples.draft.to_yaml(),
                    count_of(samples.draft.tiles.size(), samples.are_pixels ? "colour" : "tile") +
                        " and " + count_of(patterns->size(), "pattern")};
    if (auto warning = warn_of_dead_ends(samples, *patterns))
        learned.warnings.push_back(*std::move(warning));
    return learned;
}

}  // namespace tileloom::learn
