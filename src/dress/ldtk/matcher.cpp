#include <tileloom/dress/ldtk/matcher.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "bit_plane.hpp"
#include "ldtk/chance.hpp"

namespace tileloom::dressing::ldtk {
namespace {

constexpr std::int32_t vector_cells = 16;
/// The editor counts a level's values in squares of this side, to skip rules that cannot match.
constexpr std::int32_t nearby_side = 10;

/// Of the 64 cells from `first` rightwards, those in a grid of that size.
std::uint64_t cells_inside(Size size, Point first) {
    if (first.y < 0 || first.y >= size.height) return 0;
    return first_cells(std::int64_t{size.width} - first.x) & ~first_cells(-first.x);
}

Rect squares_around(Rect cells) {
    const auto square_of = [](std::int64_t x, std::int64_t y) {
        return Rect{static_cast<std::int32_t>(x / nearby_side * nearby_side),
                    static_cast<std::int32_t>(y / nearby_side * nearby_side), nearby_side,
                    nearby_side};
    };
    return enclosing(square_of(cells.x, cells.y), square_of(cells.right() - 1, cells.bottom() - 1));
}

std::uint32_t seed_of(const Rule& rule, const RuleInput& input) {
    return input.seed + static_cast<std::uint32_t>(rule.uid);
}

template <typename Keep>
std::uint64_t cells_where(std::uint64_t cells, Keep keep) {
    std::uint64_t kept = 0;
    for_each_bit(cells, [&](int bit) { kept |= std::uint64_t{keep(bit)} << bit; });
    return kept;
}

/// The values that a condition names: one, a group, or all but 0.
class ValueSet {
public:
    ValueSet(std::int32_t named, const AutoLayer& layer) : named_(named) {
        if (named < group_step) members_ = {named};
        for (const auto& [value, group] : layer.groups) {
            if (named >= group_step && group == named / group_step - 1) members_.push_back(value);
        }
    }

    std::int32_t named() const { return named_; }
    bool contains(std::int32_t value) const {
        return named_ == any_value ? value != 0 : std::ranges::binary_search(members_, value);
    }

    std::uint64_t cells_in(std::span<const std::int32_t> values) const {
        if (named_ == any_value) return cells_equal(values, 0) ^ first_cells(std::ssize(values));
        std::uint64_t cells = 0;
        for (const std::int32_t member : members_) cells |= cells_equal(values, member);
        return cells;
    }

private:
    /// Compares into bytes, which vectorises, and gathers the bits of eight with one product.
    static std::uint64_t cells_equal(std::span<const std::int32_t> values, std::int32_t wanted) {
        static_assert(std::endian::native == std::endian::little);
        constexpr std::uint64_t gather = 0x0102'0408'1020'4080;
        std::uint64_t cells = 0;
        std::size_t first = 0;
        for (; first + vector_cells <= values.size(); first += vector_cells) {
            std::array<std::uint8_t, vector_cells> equal{};
#pragma GCC unroll 1  // Or GCC unrolls it before it can vectorise it.
            for (std::size_t i = 0; i < vector_cells; ++i)
                equal[i] = values[first + i] == wanted ? 1 : 0;
            const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(equal);
            cells |= (low * gather >> 56 | high * gather >> 56 << 8) << first;
        }
        for (; first < values.size(); ++first)
            cells |= std::uint64_t{values[first] == wanted} << first;
        return cells;
    }

    std::int32_t named_;
    std::vector<std::int32_t> members_;  ///< In order.
};

/// What a condition asks of a cell, wherever in its pattern it stands.
struct Question {
    std::uint32_t set = 0;
    bool forbids = false;
    bool passes_outside = false;

    friend bool operator==(const Question&, const Question&) = default;
};

struct Test {
    Point step;
    std::uint32_t question = 0;
};

/// A rule, in the form that tests many cells at once.
struct WordRule {
    const Rule* rule = nullptr;
    std::vector<std::vector<Test>> tests;    ///< For each of the rule's flips.
    std::vector<std::uint32_t> sets_nearby;  ///< Demanded, and met by the value outside.
    std::uint64_t columns = 0;               ///< Every `modulo.x`th bit.
    std::vector<Match> matches;
};

/// A bit for each cell of an area, row by row.
using Words = std::vector<std::uint64_t>;

}  // namespace

/// A word of answers holds a run of cells and the pattern's radius on either side of it. So a test
/// is one shift of each word, in a loop that vectorises.
class Matcher::Work {
public:
    explicit Work(const AutoLayer& layer) {
        for (const Rule& rule : layer.rules) rules.push_back(compile(rule, layer));
        answers_.resize(questions_.size());
        in_sets_.resize(sets_.size());
    }

    void match(const RuleInput& input, Rect area) {
        for (WordRule& rule : rules) rule.matches.clear();
        area_ = intersection(area, Rect::at({}, input.cells));
        if (area_.empty()) return;
        input_ = &input;
        run_ = BitPlane::word_cells - 2 * radius;
        stride_ = (area_.width + run_ - 1) / run_;
        answer_questions();
        open_cells();
        for (WordRule& rule : rules) apply(rule);
    }

    std::vector<WordRule> rules;
    std::int32_t radius = 0;
    std::int32_t nearby_radius = 0;  ///< The largest among the rules that have `sets_nearby`.

private:
    WordRule compile(const Rule& rule, const AutoLayer& layer) {
        WordRule compiled{&rule, std::vector<std::vector<Test>>(rule.flips.size())};
        for (const auto& [step, value] : rule.pattern) {
            const std::uint32_t set = set_named(std::abs(value), layer);
            const bool passes_outside =
                rule.value_outside && sets_[set].contains(*rule.value_outside) == (value > 0);
            const std::uint32_t question = number_of({set, value < 0, passes_outside});
            for (std::size_t i = 0; i < rule.flips.size(); ++i)
                compiled.tests[i].push_back({mirrored(step, rule.flips[i]), question});
            if (layer.demands_nearby_values && passes_outside && value > 0 && value != any_value &&
                std::ranges::count(compiled.sets_nearby, set) == 0) {
                compiled.sets_nearby.push_back(set);
                nearby_radius = std::max(nearby_radius, rule.radius);
            }
        }
        for (std::int64_t bit = 0; bit < BitPlane::word_cells; bit += rule.modulo.x)
            compiled.columns |= std::uint64_t{1} << bit;
        radius = std::max(radius, rule.radius);
        return compiled;
    }

    std::uint32_t set_named(std::int32_t named, const AutoLayer& layer) {
        const auto index = std::ranges::find(sets_, named, &ValueSet::named) - sets_.begin();
        if (index == std::ssize(sets_)) sets_.emplace_back(named, layer);
        return static_cast<std::uint32_t>(index);
    }

    std::uint32_t number_of(Question question) {
        const auto index = std::ranges::find(questions_, question) - questions_.begin();
        if (index == std::ssize(questions_)) questions_.push_back(question);
        return static_cast<std::uint32_t>(index);
    }

    /// Visits each word's index and first cell, in the rows of the area and `margin` more.
    template <typename Visit>
    void for_each_word(std::int32_t margin, Visit visit) const {
        const Rect area = area_;
        std::size_t word = 0;
        for (std::int32_t y = area.y - margin; y < area.bottom() + margin; ++y) {
            for (std::int32_t x = area.x; x < area.right(); x += run_) visit(word++, Point{x, y});
        }
    }

    void answer_questions() {
        const Grid<std::int32_t>& values = *input_->values;
        const std::size_t count = stride_ * (area_.height + 2 * radius);
        for (Words& answers : answers_) answers.resize(count);
        for_each_word(radius, [&](std::size_t word, Point first) {
            first.x -= radius;
            const std::int64_t needed = area_.right() + radius - first.x;
            const std::uint64_t inside =
                cells_inside(values.size(), first) &
                first_cells((needed + vector_cells - 1) / vector_cells * vector_cells);
            if (inside != 0) {
                const int skipped = std::countr_zero(inside);
                const auto run =
                    values.row(first.y).subspan(first.x + skipped, std::popcount(inside));
                for (std::size_t set = 0; set < sets_.size(); ++set)
                    in_sets_[set] = sets_[set].cells_in(run) << skipped;
            }
            for (std::size_t i = 0; i < questions_.size(); ++i) {
                const auto [set, forbids, passes_outside] = questions_[i];
                answers_[i][word] = ((forbids ? ~in_sets_[set] : in_sets_[set]) & inside) |
                                    (passes_outside ? ~inside : 0);
            }
        });
    }

    void open_cells() {
        open_.resize(stride_ * area_.height);
        for_each_word(0, [&](std::size_t word, Point first) {
            open_[word] = first_cells(std::min<std::int64_t>(run_, area_.right() - first.x));
            for (const TileLayer* killer : input_->killers) {
                open_[word] = cells_where(open_[word], [&](int bit) {
                    return killer->tile_at(first + Point{bit, 0}).empty();
                });
            }
        });
    }

    void apply(WordRule& compiled) {
        // The flips that pass anywhere.
        std::array<std::size_t, 4> flips{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < compiled.tests.size(); ++i) {
            if (pass(compiled.tests[i], passed_[i])) flips[count++] = i;
        }
        if (count == 0) return;
        const bool stops = compiled.rule->stops_at_first_flip;
        for_each_word(0, [&](std::size_t word, Point first) {
            std::uint64_t found = 0;
            for (std::size_t i = 0; i < count; ++i) found |= passed_[flips[i]][word];
            if (found != 0) found = sift(compiled, first, found);
            if (found == 0) return;
            std::array<std::uint64_t, 4> by_flip{};
            std::uint64_t left = found;
            for (std::size_t i = 0; i < count; ++i) {
                by_flip[flips[i]] = passed_[flips[i]][word] & left;
                if (stops) left &= ~by_flip[flips[i]];
            }
            open_[word] &= ~record(compiled, first, found, by_flip);
        });
    }

    /// Leaves the open cells that pass in `cells`. False if there are none.
    bool pass(std::span<const Test> tests, Words& cells) const {
        cells = open_;
        std::uint64_t* __restrict words = cells.data();
        const std::size_t count = cells.size();
        for (const Test& test : tests) {
            const std::uint64_t* answers =
                &answers_[test.question][stride_ * (radius + test.step.y)];
            const std::int32_t shift = radius + test.step.x;
            std::uint64_t left = 0;
            for (std::size_t i = 0; i < count; ++i) left |= words[i] &= answers[i] >> shift;
            if (left == 0) return false;
        }
        return true;
    }

    /// Those of the cells whose pattern matched at which nothing else stops the rule.
    std::uint64_t sift(const WordRule& compiled, Point first, std::uint64_t cells) const {
        const Rule& rule = *compiled.rule;
        const Point world = first + input_->origin;
        if (rule.modulo != Point{1, 1}) cells = where_modulo_allows(compiled, world, cells);
        if (rule.chance < 1) {
            const std::uint32_t seed = seed_of(rule, *input_);
            cells = cells_where(cells, [&](int bit) {
                return roll(seed, world + Point{bit, 0}, 100) < rule.chance * 100;
            });
        }
        if (rule.perlin && cells != 0)
            cells = where_noise_allows(*rule.perlin, input_->seed, world, cells);
        if (compiled.sets_nearby.empty()) return cells;
        const Size size = input_->values->size();
        const Point corner{rule.radius, rule.radius};
        const std::uint64_t inner =
            cells_inside(size, first - corner) & cells_inside(size, first + corner);
        return (cells & inner) | cells_where(cells & ~inner, [&](int bit) {
                   return has_demands_nearby(compiled, first + Point{bit, 0});
               });
    }

    /// Returns the cells that the matches close.
    std::uint64_t record(WordRule& compiled, Point first, std::uint64_t cells,
                         const std::array<std::uint64_t, 4>& by_flip) const {
        const std::span<const TileChoice> choices = compiled.rule->choices;
        const std::span<const Flips> flips = compiled.rule->flips;
        const auto count = static_cast<std::uint32_t>(choices.size());
        const std::uint32_t seed = seed_of(*compiled.rule, *input_);
        const Point world = first + input_->origin;
        std::uint64_t closed = 0;
        const auto add = [&](int bit, Flips flip) {
            const std::uint32_t choice =
                count == 1 ? 0 : roll(seed + flip, world + Point{bit, 0}, count);
            closed |= std::uint64_t{choices[choice].closes_cell} << bit;
            compiled.matches.emplace_back() = {first + Point{bit, 0},
                                               static_cast<std::uint16_t>(choice), flip};
        };
        if (flips.size() == 1) {
            for_each_bit(cells, [&](int bit) { add(bit, 0); });
            return closed;
        }
        for_each_bit(cells, [&](int bit) {
            std::uint64_t matched = 0;
            for (std::size_t i = 0; i < by_flip.size(); ++i)
                matched |= (by_flip[i] >> bit & 1) << i;
            for_each_bit(matched, [&](int i) { add(bit, flips[i]); });
        });
        return closed;
    }

    /// A checker moves every other row or column by one cell, in place of that axis's phase.
    static std::uint64_t where_modulo_allows(const WordRule& compiled, Point world,
                                             std::uint64_t cells) {
        const Rule& rule = *compiled.rule;
        const Point modulo = rule.modulo;
        if (rule.checker != Checker::vertical && (world.y - rule.phase.y) % modulo.y != 0) return 0;
        const std::int32_t phase = rule.checker == Checker::horizontal
                                       ? -(floor_div(world.y, modulo.y) & 1)
                                       : rule.phase.x;
        const std::int32_t skipped = floor_mod(phase - world.x, modulo.x);
        cells &= skipped < BitPlane::word_cells ? compiled.columns << skipped : 0;
        if (rule.checker != Checker::vertical) return cells;
        return cells_where(cells, [&](int bit) {
            return (world.y + (floor_div(world.x + bit, modulo.x) & 1)) % modulo.y == 0;
        });
    }

    bool has_demands_nearby(const WordRule& compiled, Point cell) const {
        const Grid<std::int32_t>& values = *input_->values;
        const Rect read = grown(Rect::at(cell, {1, 1}), compiled.rule->radius);
        const Rect inside = intersection(read, values.bounds());
        const auto has = [&](const ValueSet& set, Rect area) {
            for (std::int32_t y = area.y; y < area.bottom(); ++y) {
                if (set.cells_in(values.row(y).subspan(area.x, area.width)) != 0) return true;
            }
            return false;
        };
        return std::ranges::all_of(compiled.sets_nearby, [&](std::uint32_t set) {
            return has(sets_[set], inside) ||
                   has(sets_[set], intersection(squares_around(read), values.bounds()));
        });
    }

    std::vector<ValueSet> sets_;
    std::vector<Question> questions_;
    const RuleInput* input_ = nullptr;
    Rect area_;
    std::int32_t run_ = 0;        ///< How many cells of the area a word holds.
    std::size_t stride_ = 0;      ///< The words of a row.
    Words in_sets_;               ///< One word for each set.
    std::vector<Words> answers_;  ///< For each question, with `radius` rows above and below.
    Words open_;
    std::array<Words, 4> passed_;  ///< For each flip of the current rule.
};

Matcher::Matcher(const AutoLayer& layer) : work_(std::make_unique<Work>(layer)) {}
Matcher::Matcher(Matcher&& other) noexcept = default;
Matcher& Matcher::operator=(Matcher&& other) noexcept = default;
Matcher::~Matcher() = default;

void Matcher::match(const RuleInput& input, Rect area) {
    work_->match(input, area);
}

std::span<const Match> Matcher::matches_of(std::size_t rule) const {
    return work_->rules[rule].matches;
}

Rect Matcher::cells_reading(const RuleInput& input, Rect edited) const {
    Rect reading = grown(edited, work_->radius);
    const std::int32_t rim = work_->nearby_radius;
    if (rim == 0) return reading;
    const Rect nearby = grown(squares_around(edited), rim);
    const auto [width, height] = input.values->size();
    const auto [across, down] = input.cells;
    for (const Rect edge :
         {Rect{0, 0, across, rim}, Rect{0, 0, rim, down}, Rect{0, height - rim, across, down},
          Rect{width - rim, 0, across, down}})
        reading = enclosing(reading, intersection(edge, nearby));
    return reading;
}

Point jitter_of(const Rule& rule, const Match& match, const RuleInput& input) {
    const std::uint32_t seed = seed_of(rule, input);
    const Point world = match.cell + input.origin;
    const Point rolled{
        static_cast<std::int32_t>(roll(seed + match.flips, world, rule.jitter.width)),
        static_cast<std::int32_t>(roll(seed + 1, world, rule.jitter.height))};
    return mirrored(rule.jitter.origin() + rolled, match.flips);
}

}  // namespace tileloom::dressing::ldtk
