#include <tileloom/core/spelling.hpp>

#include <algorithm>
#include <array>

#include <tileloom/core/text.hpp>

namespace tileloom {
namespace {

constexpr std::size_t longest_compared = 40;

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Letters added, dropped, changed or swapped with the next, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::array<std::array<std::size_t, longest_compared + 1>, longest_compared + 1> cost;
    for (std::size_t i = 0; i <= a.size(); ++i) cost[i][0] = i;
    for (std::size_t j = 0; j <= b.size(); ++j) cost[0][j] = j;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

}  // namespace

std::optional<std::string_view> nearest_name(std::string_view word, Names names) {
    if (word.size() > longest_compared) return {};
    std::optional<std::string_view> nearest;
    std::size_t too_far = 1 + std::min<std::size_t>((word.size() + 1) / 4, 2);
    for (const std::string_view name : names) {
        if (name.size() > longest_compared) continue;
        const std::size_t distance = edit_distance(word, name);
        if (distance >= too_far) continue;
        nearest = name;
        too_far = distance;
    }
    return nearest;
}

std::string list_names(Names names) {
    const std::size_t listed = std::min<std::size_t>(names.size(), 12);
    std::string text;
    for (std::size_t i = 0; i < listed; ++i) text += (i == 0 ? "" : ", ") + in_quotes(names[i]);
    if (listed < names.size()) text += " and " + std::to_string(names.size() - listed) + " more";
    return text;
}

std::string suggest(std::string_view word, Names names) {
    if (const auto nearest = nearest_name(word, names)) {
        return "did you mean " + in_quotes(*nearest) + "?";
    }
    return names.empty() ? "there are none to choose from" : "choose from " + list_names(names);
}

std::string without_number(const std::string& name) {
    const std::size_t gap = name.find_last_not_of("0123456789");
    return gap != std::string::npos && name[gap] == ' ' ? name.substr(0, gap) : name;
}

std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        lines.emplace_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
    }
    return lines;
}

}  // namespace tileloom
