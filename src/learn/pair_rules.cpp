#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include <tileloom/core/cells_in.hpp>
#include <tileloom/core/text.hpp>
#include <tileloom/wfc/solve.hpp>

#include "samples.hpp"

namespace tileloom::learn {
namespace {

constexpr Size trial_size{48, 48};
constexpr std::uint64_t most_tuning_rounds = 24;
/// Larger sets solve slowly, and a trial map shows too few of their tiles to tune them by.
constexpr std::size_t most_tiles_tuned = 512;
/// A tile that trials never show cannot be brought in by weight, and must not swamp the others.
constexpr double most_tuning = 30;

/// Whether one tile is seen beside another, a byte for each pair.
class PairTable {
public:
    PairTable(std::size_t tiles, Side side) : seen_(tiles * tiles), tiles_(tiles), side_(side) {}

    /// Marks each pair in `cells` as seen or unseen. Returns how many marks changed.
    std::size_t mark(const wfc::SymbolGrid& cells, bool periodic, bool seen) {
        std::size_t changed = 0;
        for (const Point cell : CellsIn(cells.size())) {
            Point next = cell + step(side_);
            if (!cells.bounds().contains(next)) {
                if (!periodic) continue;
                next = wrapped(next, cells.size());
            }
            if (cells[cell] == wfc::no_symbol || cells[next] == wfc::no_symbol) continue;
            std::uint8_t& entry = seen_[cells[cell] * tiles_ + cells[next]];
            changed += (entry != 0) != seen ? 1 : 0;
            entry = seen ? 1 : 0;
        }
        return changed;
    }

    std::vector<wfc::TileIndex> beside(std::size_t tile) const {
        std::vector<wfc::TileIndex> others;
        for (std::size_t other = 0; other < tiles_; ++other) {
            if (seen_[tile * tiles_ + other] != 0)
                others.push_back(static_cast<wfc::TileIndex>(other));
        }
        return others;
    }

private:
    std::vector<std::uint8_t> seen_;
    std::size_t tiles_;
    Side side_;
};

/// Gives the draft's tiles their neighbours. Returns how many pairs there are.
std::size_t list_neighbours(Samples& samples, bool periodic) {
    std::vector<DraftTile>& tiles = samples.draft.tiles;
    PairTable across(tiles.size(), Side::right);
    PairTable down(tiles.size(), Side::down);
    std::size_t pairs = 0;
    for (const Samples::Example& sample : samples.positives)
        pairs +=
            across.mark(sample.cells, periodic, true) + down.mark(sample.cells, periodic, true);
    std::map<std::string, std::size_t> ruled_out;
    for (const Samples::Example& sample : samples.negatives)
        ruled_out[sample.file] +=
            across.mark(sample.cells, false, false) + down.mark(sample.cells, false, false);
    for (const auto& [file, count] : ruled_out) {
        pairs -= count;
        if (count != 0) continue;
        samples.warnings.push_back(
            warning_on(file, "this negative sample holds no pair that the other samples allow",
                       "paint the two tiles side by side, with all their layers"));
    }
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        tiles[tile].right = across.beside(tile);
        tiles[tile].down = down.beside(tile);
    }
    return pairs;
}

void weigh_by_count(Samples& samples) {
    std::vector<DraftTile>& tiles = samples.draft.tiles;
    for (DraftTile& tile : tiles) tile.weight = 0;
    for (const Samples::Example& sample : samples.positives) {
        for (const Point cell : CellsIn(sample.cells.size())) {
            DraftTile& tile = tiles[sample.cells[cell]];
            if (tile.weight++ == 0) tile.note = "first at " + to_string(cell);
        }
    }
    for (DraftTile& tile : tiles)
        tile.note = fmt::format("{}, {}", count_of(static_cast<std::size_t>(tile.weight), "cell"),
                                tile.note);
}

/// A weight only biases each pick: a tile that brings others with it comes up too often, and one
/// that fills what they enclose too seldom. So the weights are moved until trial maps have the
/// samples' mix. Fails if no trial map can be made.
Status tune_weights(Draft& draft, const Job& job) {
    if (draft.tiles.size() > most_tiles_tuned) return {};
    const std::uint64_t tuning_rounds =
        std::min<std::uint64_t>(most_tuning_rounds, 10 * most_tiles_tuned / draft.tiles.size());
    std::vector<double> counts;
    double total = 0;
    for (const DraftTile& tile : draft.tiles) total += counts.emplace_back(tile.weight);
    const auto cells = static_cast<double>(trial_size.area());
    const Job quiet{.stop = job.stop};
    Draft trial = draft;
    double least_distance = 2;
    for (std::uint64_t round = 0; round < tuning_rounds; ++round) {
        job.report("tuning weights",
                   static_cast<double>(round) / static_cast<double>(tuning_rounds));
        const auto solution = wfc::solve(*trial.rules(), {trial_size, round}, quiet);
        if (!solution) return round == 0 ? Status(Error(solution.error())) : Status();
        std::vector<double> got(counts.size());
        for (const wfc::TileIndex tile : solution->tiles.cells()) ++got[tile];

        double distance = 0;
        for (std::size_t tile = 0; tile < got.size(); ++tile)
            distance += std::abs(got[tile] / cells - counts[tile] / total);
        for (std::size_t tile = 0; tile < got.size(); ++tile) {
            double& weight = trial.tiles[tile].weight;
            if (distance < least_distance) draft.tiles[tile].weight = weight;
            const double wanted = counts[tile] / total * cells;
            weight =
                std::clamp(weight * std::sqrt(std::clamp((wanted + 2) / (got[tile] + 2), 0.4, 2.5)),
                           counts[tile] / most_tuning, counts[tile] * most_tuning);
        }
        least_distance = std::min(least_distance, distance);
    }
    return {};
}

}  // namespace

Result<Learned> learn_pairs(Samples& samples, bool periodic, const Job& job) {
    const std::string& file = samples.positives.front().file;
    const std::size_t pairs = list_neighbours(samples, periodic);
    if (pairs == 0) {
        return Error(ErrorCode::invalid_input, "the samples leave no pair of neighbours to learn",
                     "paint a larger sample, or less in the negative ones");
    }
    if (pairs > most_pairs) {
        return Error(
            ErrorCode::invalid_input,
            fmt::format("the samples hold {} different pairs of neighbours, and the limit is {}",
                        pairs, most_pairs),
            "learn fewer layers (--layer), or from a sample that repeats itself more");
    }
    if (job.stop.stop_requested()) return cancellation();
    weigh_by_count(samples);
    samples.draft.about = fmt::format(
        "Learned from {}. Each tile lists those that may stand to its right and below it.\n"
        "A weight biases each pick, and 0 switches the tile off.",
        in_quotes(file));
    const Status tuned = tune_weights(samples.draft, job);
    if (job.stop.stop_requested()) return cancellation();

    const std::string remedy =
        "paint them in the middle of a sample too, with neighbours on every side";
    auto learned = finish_draft(std::move(samples.draft), file, remedy);
    if (!learned) return learned;
    learned->summary += " and " + count_of(pairs, "pair");
    if (!tuned) {
        learned->warnings.push_back(
            warning_on(file, "no trial map of " + to_string(trial_size) + " could be made",
                       "show more ways for the tiles to meet, or learn fewer layers"));
    }
    return learned;
}

}  // namespace tileloom::learn
