#include "tiled/matcher.hpp"

#include <algorithm>

namespace tileloom::dressing::automap {

bool Matcher::add_probe(const CellTest& test, const Sheet& sheet, Rect window) {
    const auto column = static_cast<std::uint32_t>(test.at.x);
    const std::size_t place = static_cast<std::size_t>(test.at.y) * BitPlane::stride_of(window) +
                              column / BitPlane::word_cells;
    const auto first = static_cast<std::uint32_t>(runs_.size());
    std::uint64_t count = 0;
    for (const Symbol symbol : test.passes.listed) {
        if (sheet.count_of(symbol) == 0) continue;
        runs_.push_back(sheet.words_of(symbol) + place);
        count += sheet.count_of(symbol);
    }
    const bool is_all_but = test.passes.is_all_but;
    if (count == 0) return is_all_but;
    const auto cells = static_cast<std::uint64_t>(window.size().area());
    probes_.push_back({first, static_cast<std::uint32_t>(runs_.size()),
                       column % BitPlane::word_cells, is_all_but,
                       is_all_but ? cells - std::min(count, cells) : count});
    return true;
}

bool Matcher::prepare(const CompiledRule& rule, const std::vector<Sheet>& sheets, Rect window) {
    runs_.clear();
    probes_.clear();
    pattern_ends_.clear();
    if (rule.input_size.width > window.width || rule.input_size.height > window.height)
        return false;
    for (const Pattern& pattern : rule.patterns) {
        const std::size_t first = probes_.size();
        const auto can_pass = [&](const CellTest& test) {
            return add_probe(test, sheets[test.target], window);
        };
        if (!std::ranges::all_of(pattern, can_pass)) {
            probes_.resize(first);
            continue;
        }
        // The rarest first, so that most runs fail at once.
        if (window.height > BitPlane::word_cells)
            std::ranges::sort(std::span(probes_).subspan(first), {}, &Probe::cells_passing);
        pattern_ends_.push_back(probes_.size());
    }
    return !pattern_ends_.empty();
}

bool Matcher::narrow(const Probe& probe, std::size_t first, std::span<std::uint64_t> passing) {
    const std::size_t count = passing.size();
    const std::uint64_t* __restrict run = runs_[probe.first_run] + first;
    if (probe.end_run - probe.first_run > 1) {
        if (found_.size() <= count) found_.resize(count + 1);
        std::uint64_t* found = found_.data();
        std::copy_n(run, count + 1, found);
        for (std::uint32_t other = probe.first_run + 1; other < probe.end_run; ++other) {
            const std::uint64_t* more = runs_[other] + first;
            for (std::size_t at = 0; at <= count; ++at) found[at] |= more[at];
        }
        run = found;
    }
    const std::uint64_t inverted = probe.is_all_but ? ~std::uint64_t{0} : 0;
    const std::uint32_t shift = probe.shift;
    std::uint64_t* __restrict words = passing.data();
    std::uint64_t any = 0;
    for (std::size_t at = 0; at < count; ++at)
        any |= words[at] &= BitPlane::shifted(run + at, shift) ^ inverted;
    return any != 0;
}

bool Matcher::match(std::size_t first, std::span<const std::uint64_t> anchors,
                    std::uint64_t* matched) {
    const std::size_t count = anchors.size();
    bool has_matched = false;
    std::size_t next = 0;
    for (const std::size_t end : pattern_ends_) {
        if (has_matched && passing_.size() < count) passing_.resize(count);
        std::uint64_t* passing = has_matched ? passing_.data() : matched;
        std::ranges::copy(anchors, passing);
        while (next < end && narrow(probes_[next], first, {passing, count})) ++next;
        if (std::exchange(next, end) < end || !std::exchange(has_matched, true)) continue;
        for (std::size_t at = 0; at < count; ++at) matched[at] |= passing[at];
    }
    return has_matched;
}

}  // namespace tileloom::dressing::automap
