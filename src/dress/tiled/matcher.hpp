#pragma once

#include "tiled/sheet.hpp"

namespace tileloom::dressing::automap {

/// Tests one rule's patterns at many anchors at once.
///
/// All planes of a window are laid out alike, so each is taken as one run of words across its rows,
/// and a test's place in the rule is a shift of that run.
class Matcher {
public:
    /// Leaves out what the sheets' planes already decide. Returns whether the rule can match.
    bool prepare(const CompiledRule& rule, const std::vector<Sheet>& sheets, Rect window);

    /// Gives `matched` those of `anchors` that match. Both start at word `first` of a plane.
    /// Returns whether there are any.
    bool match(std::size_t first, std::span<const std::uint64_t> anchors, std::uint64_t* matched);

private:
    struct Probe {
        std::uint32_t first_run = 0;
        std::uint32_t end_run = 0;
        std::uint32_t shift = 0;
        bool is_all_but = false;
        std::uint64_t cells_passing = 0;
    };

    /// Returns whether any cell can pass.
    bool add_probe(const CellTest& test, const Sheet& sheet, Rect window);
    /// Returns whether any is left in `passing`.
    bool narrow(const Probe& probe, std::size_t first, std::span<std::uint64_t> passing);

    std::vector<const std::uint64_t*> runs_;  ///< Of each symbol of each probe, from its place on.
    std::vector<Probe> probes_;
    std::vector<std::size_t> pattern_ends_;
    std::vector<std::uint64_t> passing_;
    std::vector<std::uint64_t> found_;
};

}  // namespace tileloom::dressing::automap
