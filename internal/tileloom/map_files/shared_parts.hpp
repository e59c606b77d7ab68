#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include <tileloom/map/tileset.hpp>

namespace tileloom::formats {

/// A thread-safe cache of weak pointers: a part is found only while some map still uses it.
template <typename T>
class WeakCache {
public:
    std::shared_ptr<const T> find(const std::string& key) const {
        const std::scoped_lock lock(mutex_);
        const auto found = parts_.find(key);
        return found == parts_.end() ? nullptr : found->second.lock();
    }

    /// Returns the part that `key` has already, or else stores and returns `part`. Two loads may
    /// both make a part without waiting, and still end up sharing one.
    std::shared_ptr<const T> share(const std::string& key, std::shared_ptr<const T> part) {
        if (!part) return part;
        const std::scoped_lock lock(mutex_);
        std::weak_ptr<const T>& known = parts_[key];
        if (auto earlier = known.lock()) return earlier;
        known = part;
        return part;
    }

private:
    mutable std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const T>> parts_;
};

/// What the levels of one world have in common, when they are loaded one by one.
struct SharedParts {
    WeakCache<Image> images;
    WeakCache<Tileset> tilesets;
};

}  // namespace tileloom::formats
