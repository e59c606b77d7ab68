#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tileloom/core/random.hpp>
#include <tileloom/recipe/tile_model.hpp>
#include <tileloom/wfc/solve.hpp>

namespace tileloom {

/// Sums up what decides the content of an endless world, besides the seed.
class RulesHash {
public:
    explicit RulesHash(std::uint64_t start = 0) : hash_(start) {}

    void add_number(std::uint64_t number) { hash_ = derive_seed(hash_, number); }
    void add_real(double number);
    void add_text(std::string_view text) { hash_ = derive_seed(hash_, text); }
    template <typename Numbers>
    void add_list(const Numbers& numbers) {
        add_number(numbers.size());
        for (const auto number : numbers) add_number(static_cast<std::uint64_t>(number));
    }

    void add(Orientation turn);
    void add(const Sprite& sprite);
    void add(const wfc::RuleSet& rules);
    /// Without its `rules`.
    void add(const TileModel& model);
    void add(const wfc::Constraints& constraints);

    /// 16 hexadecimal digits.
    std::string text() const;

private:
    void add_area(Rect area);

    std::uint64_t hash_;
};

}  // namespace tileloom
