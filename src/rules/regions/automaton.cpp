#include <tileloom/rules/automaton.hpp>

#include <array>
#include <bit>
#include <vector>

#include <tileloom/core/grid.hpp>
#include <tileloom/core/random.hpp>

#include "board/bands.hpp"
#include "board/settings_check.hpp"
#include "filters/nodes.hpp"
#include "regions/cell_bits.hpp"

namespace tileloom::rules {
namespace {

/// 64 cells of a row. Neighbours are counted for all of them at once, with adders made of logic.
using Word = std::uint64_t;

constexpr Word all_or_none(bool all) {
    return all ? ~Word{0} : 0;
}

constexpr Word choose_bits(Word choice, Word if_clear, Word if_set) {
    return if_clear ^ (choice & (if_clear ^ if_set));
}

struct BitSum {
    Word low;
    Word carry;
};

constexpr BitSum add_bits(Word a, Word b, Word c) {
    return {a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

constexpr Word left_neighbours(const Word* word) {
    return word[0] << 1 | word[-1] >> 63;
}

constexpr Word right_neighbours(const Word* word) {
    return word[0] >> 1 | word[1] << 63;
}

class WordRule {
public:
    explicit WordRule(AutomatonRule rule) {
        for (std::size_t count = 0; count < birth_.size(); ++count) {
            birth_[count] = all_or_none((rule.birth >> count & 1) != 0);
            survival_[count] = all_or_none((rule.survival >> count & 1) != 0);
        }
    }

    /// The next state of the word at `here`, given the cells to the `left` of its own.
    Word next(const Word* here, std::ptrdiff_t stride, Word left) const {
        const auto three_at = [](const Word* word) {
            return add_bits(left_neighbours(word), *word, right_neighbours(word));
        };
        const BitSum above = three_at(here - stride);
        const BitSum below = three_at(here + stride);
        const BitSum beside = add_bits(left, right_neighbours(here), 0);
        const BitSum ones = add_bits(above.low, below.low, beside.low);
        const BitSum carries = add_bits(above.carry, below.carry, beside.carry);
        const BitSum twos = add_bits(carries.low, ones.carry, 0);
        const BitSum fours = add_bits(carries.carry, twos.carry, 0);

        const auto with = [&](std::size_t count) {
            return choose_bits(*here, birth_[count], survival_[count]);
        };
        const auto of_four = [&](std::size_t first) {
            return choose_bits(twos.low, choose_bits(ones.low, with(first), with(first + 1)),
                               choose_bits(ones.low, with(first + 2), with(first + 3)));
        };
        return choose_bits(fours.carry, choose_bits(fours.low, of_four(0), of_four(4)), with(8));
    }

private:
    std::array<Word, 9> birth_{};
    std::array<Word, 9> survival_{};
};

/// The automaton's cells, inside a border one word wide that holds what the outside counts as.
class BitAutomaton {
public:
    BitAutomaton(const Automaton& settings, Rect area)
        : settings_(settings),
          area_(area),
          words_((area.width + 63) / 64),
          cells_({words_ + 2, area.height + 2}, all_or_none(settings.outside_is_set)),
          free_(cells_.size()) {}

    void start(const Board& board, std::uint64_t seed, const Job& job) {
        // Blocks start at whole words, so that no two threads write one word.
        for_each_block(area_, {256, 16}, job, [&](Rect block) {
            start_block(board, block, seed);
            return 0U;
        });
    }

    /// Both kinds of round return whether any cell changed.
    bool round(const Job& job) {
        if (spare_.empty()) spare_ = cells_;
        const std::uint64_t changed_bands =
            for_each_band(Rect::at({}, area_.size()), 128, job, [&](Rect band) {
                const WordRule rule(settings_.rule);
                const std::int32_t words = words_;
                Word changed = 0;
                for (std::int32_t y = band.y; y < band.bottom(); ++y) {
                    const Word* from = &cells_[{1, y + 1}];
                    const Word* free = &free_[{1, y + 1}];
                    Word* to = &spare_[{1, y + 1}];
                    for (std::int32_t x = 0; x < words; ++x) {
                        const Word next = rule.next(from + x, words + 2, left_neighbours(from + x));
                        to[x] = choose_bits(free[x], from[x], next);
                        changed |= to[x] ^ from[x];
                    }
                }
                return changed != 0 ? 1U : 0U;
            });
        std::swap(cells_, spare_);
        return changed_bands > 0;
    }

    bool sweep() {
        const WordRule rule(settings_.rule);
        Word changed = 0;
        for (Point at{1, 1}; at.y <= area_.height; ++at.y) {
            for (at.x = 1; at.x <= words_; ++at.x) {
                // Only the cell to the left is still to be decided, so both outcomes are prepared.
                Word* here = &cells_[at];
                const auto outcome = [&](bool left) {
                    const Word next = rule.next(here, words_ + 2, all_or_none(left));
                    return choose_bits(free_[at], *here, next);
                };
                const Word next = follow_left(here[-1] >> 63, outcome(false), outcome(true));
                changed |= next ^ *here;
                *here = next;
            }
        }
        return changed != 0;
    }

    /// Writes the cells back to `mask`, and returns how many changed.
    std::uint64_t store(Mask& mask, const Job& job) const {
        return for_each_band(Rect::at({}, area_.size()), 64, job, [&](Rect band) {
            std::uint64_t changed = 0;
            for (std::int32_t y = band.y; y < band.bottom(); ++y) {
                for (std::int32_t x = 0; x < area_.width; x += 64) {
                    const auto cells =
                        mask.row(area_.y + y).subspan(x, std::min(64, area_.width - x));
                    const Word word = cells_[{x / 64 + 1, y + 1}];
                    changed += std::popcount((word ^ cells_as_bits(cells)) << (64 - cells.size()));
                    bits_as_cells(word, cells);
                }
            }
            return changed;
        });
    }

private:
    /// A prefix scan: after each pass, the outcomes depend on a cell twice as far to the left.
    static Word follow_left(Word first_left, Word if_clear, Word if_set) {
        for (int span = 1; span < 64; span *= 2) {
            const Word left_if_clear = if_clear << span;
            const Word left_if_set = if_set << span | ((Word{1} << span) - 1);
            const Word next_if_clear = choose_bits(left_if_clear, if_clear, if_set);
            if_set = choose_bits(left_if_set, if_clear, if_set);
            if_clear = next_if_clear;
        }
        return first_left != 0 ? if_set : if_clear;
    }

    void start_block(const Board& board, Rect block, std::uint64_t seed) {
        const auto size = static_cast<std::size_t>(block.size().area());
        std::vector<std::uint8_t> free(size);
        std::vector<std::uint8_t> set(size);
        settings_.where.fill(board, block, free);
        board[settings_.tag].read(block, set);
        if (settings_.fill) {
            std::vector<float> chance(size);
            filtering::fill_where<float>(settings_.fill->node(), board, block, free.data(), 1,
                                         chance);
            std::size_t index = 0;
            for (Point cell = block.origin(); cell.y < block.bottom(); ++cell.y) {
                for (cell.x = block.x; cell.x < block.right(); ++cell.x, ++index) {
                    const auto roll = static_cast<std::int32_t>(derive_seed(seed, cell) >> 40);
                    const bool drawn = static_cast<float>(roll) * 0x1p-24F < chance[index];
                    if (free[index] != 0) set[index] = drawn ? 1 : 0;
                }
            }
        }
        pack(block, free, free_);
        pack(block, set, cells_);
    }

    /// Bits past the board's edge keep their value.
    void pack(Rect block, std::span<const std::uint8_t> cells, Grid<Word>& words) const {
        const Point first = block.origin() - area_.origin();
        for (std::int32_t y = 0; y < block.height; ++y) {
            for (std::int32_t x = 0; x < block.width; x += 64) {
                const std::int32_t count = std::min(64, block.width - x);
                const Word bits = cells_as_bits(cells.subspan(y * block.width + x, count));
                Word& word = words[{(first.x + x) / 64 + 1, first.y + y + 1}];
                word = choose_bits(~Word{0} >> (64 - count), word, bits);
            }
        }
    }

    const Automaton& settings_;
    Rect area_;
    std::int32_t words_;
    Grid<Word> cells_;
    Grid<Word> free_;  ///< The cells that may change.
    Grid<Word> spare_;
};

std::optional<std::uint16_t> parse_neighbour_counts(std::string_view text, char letter) {
    if (!text.starts_with(letter)) return std::nullopt;
    unsigned counts = 0;
    for (const char digit : text.substr(1)) {
        if (digit < '0' || digit > '8') return std::nullopt;
        counts |= 1U << (digit - '0');
    }
    return static_cast<std::uint16_t>(counts);
}

}  // namespace

std::optional<AutomatonRule> AutomatonRule::parse(std::string_view text) {
    const std::string lower = lower_case(std::string(text));
    const std::size_t slash = lower.find('/');
    if (slash == std::string::npos) return std::nullopt;
    const auto born = parse_neighbour_counts(lower.substr(0, slash), 'b');
    const auto kept = parse_neighbour_counts(lower.substr(slash + 1), 's');
    if (!born || !kept) return std::nullopt;
    return AutomatonRule{*born, *kept};
}

Stage run_automaton(std::string name, Automaton settings) {
    SettingsCheck check;
    check.range("a number of rounds", settings.rounds, 0, Automaton::max_rounds);
    check.that((settings.rule.birth | settings.rule.survival) < 512,
               "a rule for 0 to 8 neighbours");

    Access access{.writes = {settings.tag}, .whole_board = settings.in_place};
    access |= settings.where.access();
    if (settings.fill) access |= settings.fill->access();
    access = access.further(settings.rounds);

    auto work = [plan = std::move(settings)](Board& board, std::uint64_t seed, const Job& job) {
        BitAutomaton bits(plan, board.area());
        bits.start(board, seed, job);
        for (std::int32_t round = 0; round < plan.rounds && !job.stop.stop_requested(); ++round) {
            if (!(plan.in_place ? bits.sweep() : bits.round(job))) break;
        }
        return bits.store(board[plan.tag], job);
    };
    return check.applied_to({std::move(name), std::move(access), std::move(work)});
}

}  // namespace tileloom::rules
