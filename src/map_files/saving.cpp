#include <tileloom/map_files/saving.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/files/disk/paths.hpp>

namespace tileloom::formats {

std::string Saving::reference_to(const std::string& held) {
    const auto [known, is_new] = references_.try_emplace(held);
    if (is_new) known->second = path_from(path.parent_path(), held);
    return known->second;
}

void Saving::lose(const std::string& kind, std::string_view place) {
    ++losses_.try_emplace(kind, Loss{losses_.size(), 0, std::string(place)}).first->second.count;
}

void Saving::add_losses_of(const Saving& part) {
    for (const auto& [kind, loss] : part.losses_) {
        lose(kind, loss.first_place);
        losses_[kind].count += loss.count - 1;
    }
}

Losses Saving::losses() const {
    Losses all(losses_.size());
    for (const auto& [kind, loss] : losses_) {
        const std::string others =
            loss.count > 1 ? fmt::format(" and {} more", loss.count - 1) : "";
        all[loss.order] = {
            .where = {to_utf8(path)},
            .message = loss.first_place.empty()
                           ? kind
                           : fmt::format("{} ({}{})", kind, loss.first_place, others),
            .severity = Severity::warning};
    }
    return all;
}

std::filesystem::path sibling_of(const std::filesystem::path& path, std::string_view infix,
                                 std::string_view extension) {
    std::string name(infix);
    const auto forbidden = [](char byte) {
        return static_cast<unsigned char>(byte) < ' ' ||
               std::string_view(R"(/\:*?"<>|)").find(byte) != std::string_view::npos;
    };
    std::ranges::replace_if(name, forbidden, '_');
    std::filesystem::path sibling = path;
    return sibling.replace_extension() += path_from_utf8(fmt::format(".{}{}", name, extension));
}

std::filesystem::path free_sibling_of(const std::filesystem::path& path, const std::string& infix,
                                      std::string_view extension, std::set<std::string>& taken) {
    for (int copy = 1;; ++copy) {
        auto sibling =
            sibling_of(path, copy == 1 ? infix : fmt::format("{}-{}", infix, copy), extension);
        if (taken.insert(lower_case(to_utf8(sibling))).second) return sibling;
    }
}

}  // namespace tileloom::formats
