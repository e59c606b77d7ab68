#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <tileloom/rules/placement.hpp>

namespace tileloom::rules::acting {

/// Runs processing rules on markers. Of several lists of rules, each marker gets one.
class Processor {
public:
    /// Chooses a marker's list, or none.
    using Choice = std::function<std::optional<std::size_t>(const Marker&, std::uint64_t seed)>;

    explicit Processor(std::vector<std::vector<ProcessingRule>> lists);

    bool goes_too_far() const;
    /// `choice` is what the choice of a list reads.
    Access access(const Access& choice = {}) const;
    /// `name` is the stage's.
    Result<std::uint64_t> run(const std::string& name, Board& board, std::uint64_t seed,
                              const Job& job, const Choice& choose) const;

private:
    std::uint64_t process(Edit& edit, std::size_t index, std::uint64_t seed,
                          const Choice& choose) const;

    /// The transformers have become part of each action.
    std::vector<std::vector<ProcessingRule>> lists_;
    Action all_;
};

}  // namespace tileloom::rules::acting
