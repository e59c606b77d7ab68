#include <tileloom/rules/cells.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>

#include "board/weights.hpp"
#include "filters/nodes.hpp"
#include "filters/noise_lanes.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

/// A block in which some cells are to change.
struct Canvas {
    const Board& board;
    std::uint64_t seed;
    Rect block;
    std::span<Bit> chosen;  ///< The cells to change. A painter may drop some.
    bool all_chosen;

    void fill(const Filter& filter, std::span<float> out) const {
        if (all_chosen) {
            filter.fill(board, block, out);
        } else {
            fill_where(filter.node(), board, block, chosen.data(), 1, out);
        }
    }
};

/// Gives the new values of at least the chosen cells.
template <typename T>
using Painter = std::function<void(const Canvas&, std::span<T>)>;

/// Rows with no chosen cell are not touched, so their pages need never exist.
template <typename T>
void write_chosen(Raster<T>& layer, Rect block, const Bit* chosen, const T* values) {
    const auto width = static_cast<std::size_t>(block.width);
    for (std::int32_t y = block.y; y < block.bottom(); ++y, chosen += width, values += width) {
        const std::size_t ones = count_ones({chosen, width});
        T* row = &layer[{block.x, y}];
        if (ones == width) {
            std::copy_n(values, width, row);
        } else if (ones > 0) {
            blend(chosen, values, std::span(row, width));
        }
    }
}

/// Changes that must wait, because other blocks have yet to read the old values.
template <typename T>
class HeldChanges {
public:
    void hold(Rect block, std::span<const Bit> chosen, std::span<const T> values) {
        Change change{block, {chosen.begin(), chosen.end()}, {values.begin(), values.end()}};
        const std::scoped_lock guard(lock_);
        changes_.push_back(std::move(change));
    }

    void write(Raster<T>& layer, const Job& job) const {
        if (changes_.empty()) return;
        job.for_each(changes_.size(), [&](std::size_t index) {
            const Change& change = changes_[index];
            write_chosen(layer, change.block, change.chosen.data(), change.values.data());
        });
    }

private:
    struct Change {
        Rect block;
        std::vector<Bit> chosen;
        std::vector<T> values;
    };

    std::mutex lock_;
    std::vector<Change> changes_;
};

/// Whether a cell's answer may depend on another cell of `layer`.
bool reads_around(const Access& access, Part layer) {
    if (has_hint(access, Hints::reads_anything)) return true;
    return (access.reach > 0 || access.whole_board) &&
           std::ranges::find(access.reads, layer) != access.reads.end();
}

template <typename T, typename Layer>
Stage layer_stage(std::string name, Layer layer, Matcher where, const Access& painter_access,
                  Painter<T> painter) {
    const Access access = where.access() | painter_access | Access{.writes = {layer}};
    const bool must_wait =
        reads_around(where.access(), layer) || reads_around(painter_access, layer);
    auto work = [layer, must_wait, reach = access.reach, where = std::move(where),
                 painter = std::move(painter)](Board& board, std::uint64_t seed, const Job& job) {
        HeldChanges<T> held;
        const auto count = for_each_block_reaching(reach, board.focus(), job, [&](Rect block) {
            const Scratch<Bit> chosen(cell_count(block));
            where.fill(board, block, chosen.cells());
            const std::size_t ones = count_ones(chosen.cells());
            if (ones == 0) return ones;
            const Scratch<T> values(cell_count(block));
            painter({board, seed, block, chosen.cells(), ones == cell_count(block)},
                    values.cells());
            if (must_wait) {
                held.hold(block, chosen.cells(), values.cells());
            } else {
                write_chosen(board[layer], block, chosen.data(), values.data());
            }
            return count_ones(chosen.cells());
        });
        held.write(board[layer], job);
        return Result<std::uint64_t>(count);
    };
    return {std::move(name), access, std::move(work)};
}

template <typename T>
Painter<T> plain_painter(T value) {
    return [value](const Canvas&, std::span<T> out) { std::ranges::fill(out, value); };
}

/// Both painters of labels take the last choice whose share starts at or before the roll. This
/// painter gathers the chosen cells first, since they are usually few.
void paint_by_weights(const std::vector<WeightedLabel>& choices, const Canvas& canvas,
                      std::span<std::uint16_t> out) {
    std::vector<std::uint32_t> cells(out.size());
    std::size_t count = 0;
    for (std::uint32_t cell = 0; cell < out.size(); ++cell) {
        cells[count] = cell;
        count += canvas.chosen[cell];
    }

    const Scratch<float> values(out.size());
    const Scratch<float> ends((choices.size() + 1) * count);
    float* total = ends.data();
    std::fill_n(total, count, 0.0f);
    const Evaluator<float>* evaluated = nullptr;
    for (const WeightedLabel& choice : choices) {
        if (std::exchange(evaluated, &choice.weight.node()) != &choice.weight.node()) {
            canvas.fill(choice.weight, values.cells());
            for (std::size_t i = 0; i < count; ++i) values.data()[i] = values.data()[cells[i]];
        }
        const float* start = std::exchange(total, total + count);
        const float* weights = values.data();
        const float share = choice.share;
        for (std::size_t i = 0; i < count; ++i)
            total[i] = start[i] + usable_weight(weights[i] * share);
    }

    float* rolls = values.data();
    fill_random(canvas.seed, canvas.block, rolls);
    for (std::size_t i = 0; i < count; ++i) rolls[i] = rolls[cells[i]] * total[i];

    std::vector<std::uint16_t> labels(count);
    const float* start = ends.data();
    for (const WeightedLabel& choice : choices) {
        const float* end = start + count;
        const std::uint16_t label = choice.label;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint16_t earlier = labels[i];
            const std::uint16_t unless_skipped = start[i] < end[i] ? label : earlier;
            labels[i] = start[i] <= rolls[i] ? unless_skipped : earlier;
        }
        start = end;
    }
    std::ranges::fill(out, 0);
    for (std::size_t i = 0; i < count; ++i) {
        out[cells[i]] = labels[i];
        canvas.chosen[cells[i]] = static_cast<Bit>(total[i] > 0);
    }
}

/// Draws by constant weights. A guide table (Chen and Asau, 1974) finds a choice in about one step.
class FixedOdds {
public:
    explicit FixedOdds(const std::vector<WeightedLabel>& choices) {
        for (const WeightedLabel& choice : choices) {
            const float end =
                total_ + usable_weight(*choice.weight.node().constant() * choice.share);
            if (end > total_) shares_.push_back({end, choice.label});
            total_ = end;
        }
        shares_.back().end = std::numeric_limits<float>::infinity();
        std::uint32_t index = 0;
        for (std::size_t slot = 0; slot < slots; ++slot)
            guide_[slot] = index = find_from(index, static_cast<float>(slot) / slots);
    }

    void operator()(const Canvas& canvas, std::span<std::uint16_t> out) const {
        const Scratch<float> scratch(out.size());
        fill_random(canvas.seed, canvas.block, scratch.data());
        const float* rolls = scratch.data();
        for (std::size_t i = 0; i < out.size(); ++i) {
            const std::uint32_t first = guide_[static_cast<std::int32_t>(rolls[i] * slots)];
            out[i] = shares_[find_from(first, rolls[i])].label;
        }
    }

private:
    static constexpr std::size_t slots = 1024;

    struct Share {
        float end;
        std::uint16_t label;
    };

    std::uint32_t find_from(std::uint32_t index, float roll) const {
        while (shares_[index].end <= roll * total_) ++index;
        return index;
    }

    float total_ = 0;
    std::vector<Share> shares_;
    std::array<std::uint32_t, slots> guide_{};
};

Painter<std::uint16_t> label_painter(std::vector<WeightedLabel> choices) {
    std::erase_if(choices, [](const WeightedLabel& choice) {
        const auto constant = choice.weight.node().constant();
        return constant && usable_weight(*constant * choice.share) == 0;
    });
    const auto is_fixed = [](const WeightedLabel& choice) {
        return choice.weight.node().constant().has_value();
    };
    if (choices.empty() || !std::ranges::all_of(choices, is_fixed))
        return std::bind_front(paint_by_weights, std::move(choices));
    if (choices.size() == 1) return plain_painter(choices.front().label);
    return FixedOdds(choices);
}

}  // namespace

Stage set_tag(std::string name, Tag tag, Matcher where) {
    return layer_stage(std::move(name), tag, std::move(where), {}, plain_painter(Bit{1}));
}

Stage clear_tag(std::string name, Tag tag, Matcher where) {
    return layer_stage(std::move(name), tag, std::move(where), {}, plain_painter(Bit{0}));
}

Stage store_field(std::string name, Field field, Filter value, Matcher where) {
    const Access access = value.access();
    const Painter<float> painter = [value = std::move(value)](const Canvas& canvas,
                                                              std::span<float> out) {
        canvas.fill(value, out);
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track in std::function.
    return layer_stage(std::move(name), field, std::move(where), access, painter);
}

Stage paint_labels(std::string name, Labels layer, std::vector<WeightedLabel> choices,
                   Matcher where) {
    Access access;
    for (const WeightedLabel& choice : choices) access |= choice.weight.access();
    return layer_stage(std::move(name), layer, std::move(where), access,
                       label_painter(std::move(choices)));
}

}  // namespace tileloom::rules
