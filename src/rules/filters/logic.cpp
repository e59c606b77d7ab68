#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <tileloom/rules/filters.hpp>
#include <tileloom/rules/matchers.hpp>

#include "filters/pointwise.hpp"

namespace tileloom::rules {

using namespace filtering;

namespace {

/// "And" where the answer `undecided` is 1, and "or" where it is 0.
template <Bit undecided>
class Junction final : public Evaluator<Bit> {
public:
    Junction(std::vector<Matcher> terms, Access access)
        : Evaluator(std::move(access)), terms_(std::move(terms)) {}

    Bit at(const Board& board, Place place) const override {
        for (const Matcher& term : terms_) {
            if (term.node().at(board, place) != undecided) return undecided ^ 1;
        }
        return undecided;
    }

    void fill(const Board& board, Rect block, std::span<Bit> out) const override {
        const std::size_t count = cell_count(block);
        terms_.front().fill(board, block, out);
        for (const Matcher& term : std::span(terms_).subspan(1)) {
            const std::size_t ones = count_ones(out.first(count));
            const std::size_t open = undecided == 1 ? ones : count - ones;
            if (open == 0) return;
            if (open == count) {
                term.fill(board, block, out);
                continue;
            }
            const Scratch<Bit> answers(count);
            fill_where(term.node(), board, block, out.data(), undecided, answers.cells());
            const Bit* answer = answers.data();
            for (std::size_t i = 0; i < count; ++i)
                out[i] = undecided == 1 ? out[i] & answer[i] : out[i] | answer[i];
        }
    }

private:
    std::vector<Matcher> terms_;
};

template <Bit undecided>
Matcher junction(std::vector<Matcher> terms) {
    std::erase_if(terms, [](const Matcher& term) { return term.node().constant() == undecided; });
    if (terms.empty()) return make_node<Constant<Bit>>(undecided);
    if (terms.size() == 1 || terms.front().node().constant()) return terms.front();
    Access access;
    for (const Matcher& term : terms) access |= term.access();
    return make_node<Junction<undecided>>(std::move(terms), std::move(access));
}

class Selection final : public Evaluator<float> {
public:
    Selection(Matcher condition, Filter then, Filter otherwise)
        : Evaluator(condition.access() | then.access() | otherwise.access()),
          condition_(std::move(condition)),
          then_(std::move(then)),
          otherwise_(std::move(otherwise)) {}

    float at(const Board& board, Place place) const override {
        return (condition_.at(board, place) ? then_ : otherwise_).at(board, place);
    }

    void fill(const Board& board, Rect block, std::span<float> out) const override {
        const std::size_t count = cell_count(block);
        const Scratch<Bit> chosen(count);
        condition_.fill(board, block, chosen.cells());
        const std::size_t ones = count_ones(chosen.cells());
        if (ones == 0 || ones == count) {
            (ones == 0 ? otherwise_ : then_).fill(board, block, out);
            return;
        }
        fill_where(otherwise_.node(), board, block, chosen.data(), 0, out.first(count));
        if (const auto value = then_.node().constant()) {
            blend(chosen.data(), *value, out.first(count));
            return;
        }
        const Scratch<float> values(count);
        fill_where(then_.node(), board, block, chosen.data(), 1, values.cells());
        blend(chosen.data(), values.data(), out.first(count));
    }

private:
    Matcher condition_;
    Filter then_;
    Filter otherwise_;
};

template <typename T>
class Displaced final : public Evaluator<T> {
public:
    Displaced(Handle<T> source, Point offset, std::int32_t distance)
        : Evaluator<T>(source.access().further(distance)),
          source_(std::move(source)),
          offset_(offset) {}

    T at(const Board& board, Place place) const override {
        return source_.node().at(board, place.moved(place.turned(offset_)));
    }
    void fill(const Board& board, Rect block, std::span<T> out) const override {
        source_.fill(board, Rect::at(block.origin() + offset_, block.size()), out);
    }

private:
    Handle<T> source_;
    Point offset_;
};

template <typename T>
Handle<T> displace(Handle<T> source, Point offset) {
    const double distance = std::max(std::fabs(offset.x), std::fabs(offset.y));
    if (distance == 0 || source.node().constant()) return source;
    if (auto refused = refuse_reach<T>(source.access(), distance)) return *std::move(refused);
    return make_node<Displaced<T>>(std::move(source), offset, static_cast<std::int32_t>(distance));
}

}  // namespace

Matcher everywhere() {
    return {};
}

Matcher nowhere() {
    return make_node<Constant<Bit>>(Bit{0});
}

Matcher has_tags(std::vector<Tag> tags) {
    return junction<1>({tags.begin(), tags.end()});
}

Matcher positive(Filter filter) {
    return std::move(filter) > 0.0;
}

Matcher operator<(Filter a, Filter b) {
    return pointwise(std::less<float>{}, std::move(a), std::move(b));
}

Matcher operator<=(Filter a, Filter b) {
    return pointwise(std::less_equal<float>{}, std::move(a), std::move(b));
}

Matcher operator>(Filter a, Filter b) {
    return std::move(b) < std::move(a);
}

Matcher operator>=(Filter a, Filter b) {
    return std::move(b) <= std::move(a);
}

Matcher equal(Filter a, Filter b) {
    return pointwise(std::equal_to<float>{}, std::move(a), std::move(b));
}

Matcher operator&&(Matcher a, Matcher b) {
    return junction<1>({std::move(a), std::move(b)});
}

Matcher operator||(Matcher a, Matcher b) {
    return junction<0>({std::move(a), std::move(b)});
}

Matcher operator!(Matcher matcher) {
    return pointwise([](Bit bit) { return bit == 0; }, std::move(matcher));
}

Matcher pattern(std::vector<PatternCell> cells) {
    std::vector<Matcher> terms;
    terms.reserve(cells.size());
    for (PatternCell& cell : cells)
        terms.push_back(displace<Bit>(std::move(cell.matcher), cell.offset));
    return junction<1>(std::move(terms));
}

Filter select(Matcher condition, Filter then, Filter otherwise) {
    if (const auto fixed = condition.node().constant()) return *fixed != 0 ? then : otherwise;
    return make_node<Selection>(std::move(condition), std::move(then), std::move(otherwise));
}

Filter displaced(Filter source, Point offset) {
    return displace<float>(std::move(source), offset);
}

}  // namespace tileloom::rules
