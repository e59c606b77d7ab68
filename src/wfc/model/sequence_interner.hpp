#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <tileloom/wfc/patterns.hpp>

namespace tileloom::wfc {

/// Gives each distinct sequence of `length` symbols a number, in order of first appearance.
class SequenceInterner {
public:
    explicit SequenceInterner(std::size_t length) : length_(length), slots_(64, vacant) {}

    std::uint32_t size() const { return size_; }

    /// Valid until the next `add`.
    std::span<const Symbol> operator[](std::uint32_t number) const {
        return std::span(symbols_).subspan(number * length_, length_);
    }

    bool contains(std::span<const Symbol> run) const { return slots_[slot_of(run)] != vacant; }

    std::uint32_t add(std::span<const Symbol> run) {
        std::uint32_t& slot = slots_[slot_of(run)];
        if (slot != vacant) return slot;
        symbols_.insert(symbols_.end(), run.begin(), run.end());
        slot = size_++;
        if (size_ > slots_.size() / 2) grow();
        return size_ - 1;
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    std::size_t slot_of(std::span<const Symbol> run) const {
        std::uint64_t hash = 0;
        for (const Symbol symbol : run) hash = (hash + symbol + 1) * 0x9e3779b97f4a7c15;
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = (hash >> 32) & mask;
        while (slots_[slot] != vacant && !std::ranges::equal((*this)[slots_[slot]], run))
            slot = (slot + 1) & mask;
        return slot;
    }

    void grow() {
        slots_.assign(4 * slots_.size(), vacant);
        for (std::uint32_t number = 0; number < size_; ++number)
            slots_[slot_of((*this)[number])] = number;
    }

    std::size_t length_;
    std::uint32_t size_ = 0;
    std::vector<Symbol> symbols_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace tileloom::wfc
