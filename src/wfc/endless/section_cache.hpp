#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "endless/section.hpp"

namespace tileloom::wfc {

/// The most recently used sections. Safe to share between threads.
class SectionCache {
public:
    struct Slot {
        std::mutex
            solving;  ///< Threads that want the same section wait, and do not repeat the work.
        std::atomic<bool> solved = false;  ///< Once set, `section` never changes.
        Section section;
    };

    explicit SectionCache(std::size_t capacity) : capacity_(capacity) {}

    /// Finds or adds the section's slot. A slot stays valid after the cache has dropped it.
    std::shared_ptr<Slot> slot_of(SectionPlace place) {
        const auto key = std::bit_cast<std::uint64_t>(place.index);
        const std::scoped_lock guard(lock_);
        if (const auto known = by_key_.find(key); known != by_key_.end()) {
            newest_first_.splice(newest_first_.begin(), newest_first_, known->second);
            return known->second->second;
        }
        auto slot = std::make_shared<Slot>();
        newest_first_.emplace_front(key, slot);
        by_key_.emplace(key, newest_first_.begin());
        if (newest_first_.size() > capacity_) {
            by_key_.erase(newest_first_.back().first);
            newest_first_.pop_back();
        }
        return slot;
    }

private:
    using Entries = std::list<std::pair<std::uint64_t, std::shared_ptr<Slot>>>;

    std::size_t capacity_;
    std::mutex lock_;
    Entries newest_first_;
    std::unordered_map<std::uint64_t, Entries::iterator> by_key_;
};

}  // namespace tileloom::wfc
