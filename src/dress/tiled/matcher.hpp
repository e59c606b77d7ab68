#pragma once

#include "tiled/sheet.hpp"

namespace tileloom::dressing::automap {

/// Tests one rule's patterns at 64 anchors at once.
class Matcher {
public:
    /// Leaves out what the sheets' planes already decide. Returns whether the rule can match.
    bool prepare(const CompiledRule& rule, const std::vector<Sheet>& sheets, std::uint64_t cells) {
        planes_.clear();
        probes_.clear();
        pattern_ends_.clear();
        for (const Pattern& pattern : rule.patterns) {
            const std::size_t first = probes_.size();
            if (!std::ranges::all_of(pattern, [&](const CellTest& test) {
                    return add_probe(test, sheets[test.target], cells);
                })) {
                probes_.resize(first);
                continue;
            }
            // The rarest first, so that most words fail at once.
            std::ranges::sort(std::span(probes_).subspan(first), {}, &Probe::cells_passing);
            pattern_ends_.push_back(probes_.size());
        }
        return !pattern_ends_.empty();
    }

    /// Those of `anchors` that match. Its bit 0 is at `first`.
    std::uint64_t matches(Point first, std::uint64_t anchors) const {
        std::uint64_t matched = 0;
        std::size_t next = 0;
        for (const std::size_t end : pattern_ends_) {
            std::uint64_t passing = anchors;
            for (; next < end && passing != 0; ++next) {
                const Probe& probe = probes_[next];
                std::uint64_t found = 0;
                for (std::size_t plane = probe.first_plane; plane < probe.end_plane; ++plane)
                    found |= planes_[plane]->word_at(first + probe.at);
                passing &= found ^ probe.inverted;
            }
            next = end;
            matched |= passing;
        }
        return matched;
    }

private:
    struct Probe {
        Point at;
        std::size_t first_plane = 0;
        std::size_t end_plane = 0;
        std::uint64_t inverted = 0;
        std::uint64_t cells_passing = 0;
    };

    /// Returns whether any cell can pass.
    bool add_probe(const CellTest& test, const Sheet& sheet, std::uint64_t cells) {
        const std::size_t first = planes_.size();
        std::uint64_t count = 0;
        for (const Symbol symbol : test.passes.listed) {
            if (sheet.count_of(symbol) == 0) continue;
            planes_.push_back(&sheet.plane_of(symbol));
            count += sheet.count_of(symbol);
        }
        const bool is_all_but = test.passes.is_all_but;
        if (count == 0) return is_all_but;
        probes_.push_back({test.at, first, planes_.size(), is_all_but ? ~std::uint64_t{0} : 0,
                           is_all_but ? cells - std::min(count, cells) : count});
        return true;
    }

    std::vector<const BitPlane*> planes_;
    std::vector<Probe> probes_;
    std::vector<std::size_t> pattern_ends_;
};

}  // namespace tileloom::dressing::automap
