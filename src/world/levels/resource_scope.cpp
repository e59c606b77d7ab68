#include <tileloom/world/resource_scope.hpp>

#include <map>

namespace tileloom {

struct ResourceScope::Family {
    std::mutex mutex;
    std::map<Key, std::weak_ptr<Entry>> entries;
};

/// One asset. Every holder shares the entry, which takes its key away with it.
struct ResourceScope::Entry {
    Entry(std::shared_ptr<Family> owner, Key name)
        : family(std::move(owner)), key(std::move(name)) {}
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    ~Entry() {
        const std::scoped_lock lock(family->mutex);
        // Another thread may have given the key a new entry already.
        const auto found = family->entries.find(key);
        if (found != family->entries.end() && found->second.expired()) family->entries.erase(found);
    }

    std::shared_ptr<Family> family;
    Key key;
    std::mutex loading;
    Erased asset;
};

ResourceScope::ResourceScope() : family_(std::make_shared<Family>()) {}

ResourceScope::ResourceScope(std::shared_ptr<Family> family) : family_(std::move(family)) {}

ResourceScope::~ResourceScope() {
    release();
}

ResourceScope ResourceScope::child() const {
    return ResourceScope(family_);
}

Result<ResourceScope::Erased> ResourceScope::acquire_erased(
    Key key, const std::function<Result<Erased>()>& load) {
    std::shared_ptr<Entry> entry;
    {
        const std::scoped_lock lock(family_->mutex);
        std::weak_ptr<Entry>& known = family_->entries[key];
        entry = known.lock();
        if (!entry) known = entry = std::make_shared<Entry>(family_, std::move(key));
    }
    {
        const std::scoped_lock lock(entry->loading);
        if (!entry->asset) {
            Result<Erased> loaded = load();
            if (!loaded || !*loaded) return loaded;
            entry->asset = *std::move(loaded);
        }
    }
    const std::scoped_lock lock(mutex_);
    if (acquired_.insert(entry.get()).second) kept_.push_back(entry);
    return Erased(entry, entry->asset.get());
}

void ResourceScope::keep(std::shared_ptr<const void> asset) {
    const std::scoped_lock lock(mutex_);
    kept_.push_back(std::move(asset));
}

void ResourceScope::release() {
    std::vector<Erased> leaving;
    {
        const std::scoped_lock lock(mutex_);
        leaving.swap(kept_);
        acquired_.clear();
    }
    // Outside the lock, since an asset's destructor may use this scope.
    while (!leaving.empty()) leaving.pop_back();
}

}  // namespace tileloom
