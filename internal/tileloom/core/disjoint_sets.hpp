#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace tileloom {

/// Union-find in which each set is named by its lowest member, whatever the order of the unions.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count), count_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::size_t count() const { return count_; }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// Whether they were apart.
    bool unite(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        if (a > b) std::swap(a, b);
        parents_[b] = a;
        count_ -= a != b ? 1 : 0;
        return a != b;
    }

    struct Numbering {
        std::vector<std::uint32_t> of_member;
        std::uint32_t count = 0;
    };

    /// Numbers the sets from 0, in the order of their lowest members.
    Numbering numbered() && {
        Numbering sets{.of_member = std::move(parents_)};
        // A parent comes before its children, so it has its number already.
        for (std::size_t member = 0; member < sets.of_member.size(); ++member) {
            std::uint32_t& entry = sets.of_member[member];
            entry = entry == member ? sets.count++ : sets.of_member[entry];
        }
        return sets;
    }

private:
    std::vector<std::uint32_t> parents_;
    std::size_t count_;
};

}  // namespace tileloom
