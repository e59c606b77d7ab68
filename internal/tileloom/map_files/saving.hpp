#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include <tileloom/formats/map_file.hpp>
#include <tileloom/map_files/companions.hpp>

namespace tileloom::formats {

/// What the writers of one file share.
class Saving {
public:
    Saving(std::filesystem::path target, const SaveOptions& save_options, Companions& beside)
        : path(std::move(target)), options(save_options), companions(beside) {}

    const std::filesystem::path path;
    const SaveOptions& options;  ///< Its `open` is set.
    /// Writes every file but `path`, under a name that replaces no file of the user's.
    Companions& companions;

    /// How the file refers to a path that a map holds.
    std::string reference_to(const std::string& held);
    auto references() {
        return [this](const std::string& held) { return reference_to(held); };
    }

    /// Says that the format cannot carry something. Messages of one `kind`, which is a whole
    /// sentence, are counted, and the first names its `place`, such as `layer "walls"`.
    void lose(const std::string& kind, std::string_view place = {});
    void add_losses_of(const Saving& part);
    Losses losses() const;

private:
    struct Loss {
        std::size_t order = 0;
        std::size_t count = 0;
        std::string first_place;
    };

    std::map<std::string, std::string> references_;
    std::map<std::string, Loss> losses_;
};

/// As `save_map_file`, for a caller whose outputs share their companions. `options.open` is set.
Result<Losses> save_maps(std::span<const Map> maps, const Notes& notes,
                         const std::filesystem::path& path, const SaveOptions& options,
                         Companions& companions);

/// "map.tmx", "cave" and ".png" give "map.cave.png". Characters that some system forbids in a
/// file's name become underscores, so the result is always in the same folder.
std::filesystem::path sibling_of(const std::filesystem::path& path, std::string_view infix,
                                 std::string_view extension);
/// As `sibling_of`, but numbered until `taken` lacks the name, ignoring case. Adds the name to
/// `taken`.
std::filesystem::path free_sibling_of(const std::filesystem::path& path, const std::string& infix,
                                      std::string_view extension, std::set<std::string>& taken);

}  // namespace tileloom::formats
