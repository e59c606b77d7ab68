#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>
#include <unordered_set>
#include <utility>
#include <vector>

#include <tileloom/core/result.hpp>

namespace tileloom {

/// Keeps assets alive, and lets go of them together, newest first. Threads may share it.
///
/// A scope, its children and their children are one family, which loads each asset once and frees
/// it when the last holder lets go. Its members may be destroyed in any order.
class ResourceScope {
public:
    /// Starts a family.
    ResourceScope();
    ~ResourceScope();
    ResourceScope(const ResourceScope&) = delete;
    ResourceScope& operator=(const ResourceScope&) = delete;

    /// An empty scope of the same family.
    ResourceScope child() const;

    /// Keeps the family's `T` of that key, calling `load` for a `Result<std::shared_ptr<T>>` if it
    /// has none. Other threads that want it wait meanwhile. A failure is not remembered.
    /// `load` may acquire other assets, but none that needs this one.
    template <typename T, typename Load>
    Result<std::shared_ptr<T>> acquire(std::string key, Load&& load) {
        const auto asset = acquire_erased({typeid(T*), std::move(key)}, [&]() -> Result<Erased> {
            const Result<std::shared_ptr<T>> loaded = load();
            if (!loaded) return loaded.error();
            return Erased(*loaded);
        });
        if (!asset) return asset.error();
        return std::static_pointer_cast<T>(std::const_pointer_cast<void>(*asset));
    }

    /// Keeps something that has no key.
    void keep(std::shared_ptr<const void> asset);

    /// Lets go of everything, as destruction does. The scope can be used again.
    void release();

private:
    using Erased = std::shared_ptr<const void>;
    using Key = std::pair<std::type_index, std::string>;
    struct Family;
    struct Entry;

    explicit ResourceScope(std::shared_ptr<Family> family);

    Result<Erased> acquire_erased(Key key, const std::function<Result<Erased>()>& load);

    std::shared_ptr<Family> family_;
    std::mutex mutex_;
    std::vector<Erased> kept_;
    std::unordered_set<const Entry*> acquired_;
};

}  // namespace tileloom
