#pragma once

#include <memory>
#include <span>

#include <tileloom/dress/ldtk/auto_layer.hpp>

namespace tileloom::dressing::ldtk {

struct Match {
    Point cell;
    std::uint16_t choice = 0;
    Flips flips = 0;
};

/// Finds where the rules of a layer apply. It keeps its memory from one area to the next.
class Matcher {
public:
    /// `layer` must outlive it.
    explicit Matcher(const AutoLayer& layer);
    Matcher(Matcher&& other) noexcept;
    Matcher& operator=(Matcher&& other) noexcept;
    Matcher(const Matcher&) = delete;
    Matcher& operator=(const Matcher&) = delete;
    ~Matcher();

    void match(const RuleInput& input, Rect area);
    /// Of the last area: by row, column and flips.
    std::span<const Match> matches_of(std::size_t rule) const;
    /// Around the cells whose matches can depend on the values of `edited`.
    Rect cells_reading(const RuleInput& input, Rect edited) const;

private:
    class Work;
    std::unique_ptr<Work> work_;
};

/// The random offset of a match's tiles, in pixels.
Point jitter_of(const Rule& rule, const Match& match, const RuleInput& input);

}  // namespace tileloom::dressing::ldtk
