#include "endless/section_cache.hpp"

#include <bit>

namespace tileloom::wfc {

std::shared_ptr<SectionCache::Slot> SectionCache::slot_of(SectionPlace place) {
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

}  // namespace tileloom::wfc
