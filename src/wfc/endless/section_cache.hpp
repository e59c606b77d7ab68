#pragma once

#include <atomic>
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
    std::shared_ptr<Slot> slot_of(SectionPlace place);

private:
    using Entries = std::list<std::pair<std::uint64_t, std::shared_ptr<Slot>>>;

    std::size_t capacity_;
    std::mutex lock_;
    Entries newest_first_;
    std::unordered_map<std::uint64_t, Entries::iterator> by_key_;
};

}  // namespace tileloom::wfc
