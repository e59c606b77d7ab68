#pragma once

#include <memory>
#include <unordered_map>
#include <utility>

namespace tileloom::gpu {

/// A device's copies of meshes or images, which last as long as those do.
template <typename Source, typename Copy>
class Uploads {
public:
    template <typename Upload>
    const Copy& of(const std::shared_ptr<const Source>& source, Upload upload) {
        auto found = copies_.find(source.get());
        if (found == copies_.end())
            found = copies_.emplace(source.get(), Entry{source, upload(*source)}).first;
        return found->second.copy;
    }

    /// Call it before `of`, since a new source may have an old one's address. Returns how many.
    std::size_t free_expired() {
        return std::erase_if(copies_,
                             [](const auto& entry) { return entry.second.source.expired(); });
    }

    /// Returns how many.
    std::size_t free_all() { return std::exchange(copies_, {}).size(); }

private:
    struct Entry {
        std::weak_ptr<const Source> source;
        Copy copy;
    };

    std::unordered_map<const Source*, Entry> copies_;
};

}  // namespace tileloom::gpu
