#pragma once

#include <array>
#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <CLI/App.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/wfc/solve.hpp>

// The kinds of value that options take, each with its own message for a wrong one.
namespace tileloom::cli {

/// Decimal only: CLI11's own conversion reads "010" as eight and "-1" as a huge number.
inline std::optional<std::uint64_t> whole_number(std::string_view text) {
    std::uint64_t number = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && stop == text.end() ? std::optional(number) : std::nullopt;
}

using TakeText = std::function<void(const std::string&)>;

inline CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& kind,
                             const std::string& help, const TakeText& take) {
    return app.add_option_function<std::string>(name, take, help)->type_name(kind);
}

inline CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& help,
                               std::uint64_t least, std::uint64_t most,
                               const std::function<void(std::uint64_t)>& take) {
    return add_text(app, name, "N", help, [=](const std::string& text) {
        const auto number = whole_number(text);
        if (!number || *number < least || *number > most) {
            throw CLI::ValidationError(fmt::format("{} takes a whole number from {} to {}, not {}",
                                                   name, least, most, in_quotes(text)));
        }
        take(*number);
    });
}

inline void add_size(CLI::App& app, const std::string& name, const std::string& help,
                     const std::function<void(Size)>& take) {
    add_text(app, name, "N|WxH", help, [name, take](const std::string& text) {
        const std::size_t cross = text.find_first_of("xX");
        const auto width = whole_number(text.substr(0, cross));
        const auto height =
            cross == std::string::npos ? width : whole_number(text.substr(cross + 1));
        const auto fits = [](std::optional<std::uint64_t> side) {
            return side >= 1U && side <= static_cast<std::uint64_t>(wfc::max_side);
        };
        if (!fits(width) || !fits(height) ||
            *width * *height > static_cast<std::uint64_t>(wfc::max_cells)) {
            throw CLI::ValidationError(
                fmt::format("{} takes N or WxH, not {}: each side from 1 to {}, and the area "
                            "within the limit of {}",
                            name, in_quotes(text), wfc::max_side, wfc::max_cells));
        }
        take({static_cast<std::int32_t>(*width), static_cast<std::int32_t>(*height)});
    });
}

inline void add_size(CLI::App& app, const std::string& name, const std::string& help,
                     std::optional<Size>& size) {
    add_size(app, name, help, [&size](Size given) { size = given; });
}

/// `take` gets the word's place in `words`.
inline CLI::Option* add_one_of(CLI::App& app, const std::string& name,
                               const std::vector<std::string>& words, const std::string& help,
                               const std::function<void(std::size_t)>& take) {
    const std::string spelled = CLI::detail::join(words, "|");
    return add_text(app, name, spelled, help, [=](const std::string& text) {
        const auto found = std::ranges::find(words, text);
        if (found == words.end()) {
            throw CLI::ValidationError(
                fmt::format("{} takes {}, not {}", name, spelled, in_quotes(text)));
        }
        take(found - words.begin());
    });
}

inline CLI::Option* add_word(CLI::App& app, const std::string& name,
                             const std::vector<std::string>& words, const std::string& help,
                             std::string& word) {
    return add_one_of(app, name, words, help,
                      [words, &word](std::size_t index) { word = words[index]; });
}

/// `words` are in the order of the enumeration.
template <typename Enum, typename Target>
void add_choice(CLI::App& app, const std::string& name, const std::vector<std::string>& words,
                const std::string& help, Target& target) {
    add_one_of(app, name, words, help,
               [&target](std::size_t index) { target = static_cast<Enum>(index); });
}

inline CLI::Option* add_names(CLI::App& app, const std::string& name, const std::string& help,
                              std::vector<std::string>& names) {
    return app.add_option(name, names, help + "; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
}

inline CLI::Option* add_point(CLI::App& app, const std::string& name, const std::string& help,
                              std::optional<Point>& point) {
    return add_text(app, name, "X,Y", help, [name, &point](const std::string& text) {
        const char* const end = text.c_str() + text.size();
        point.emplace();
        const auto across = std::from_chars(text.c_str(), end, point->x);
        const auto down = std::from_chars(std::min(across.ptr + 1, end), end, point->y);
        if (across.ec != std::errc{} || *across.ptr != ',' || down.ec != std::errc{} ||
            down.ptr != end)
            throw CLI::ValidationError(
                fmt::format("{} takes X,Y, such as 12,7, not {}", name, in_quotes(text)));
    });
}

inline CLI::Option* add_rect(CLI::App& app, const std::string& name, const std::string& help,
                             std::optional<Rect>& rect) {
    return add_text(app, name, "X,Y,WxH", help, [name, &rect](const std::string& text) {
        std::array<std::int32_t, 4> parts{};
        const char* at = text.c_str();
        bool fits = true;
        for (std::size_t i = 0; i < parts.size() && fits; ++i) {
            const auto [stop, error] = std::from_chars(at, text.c_str() + text.size(), parts[i]);
            fits = error == std::errc{} && (*stop == ",,x"[i] || (i == 2 && *stop == 'X'));
            at = stop + 1;
        }
        rect = {parts[0], parts[1], parts[2], parts[3]};
        if (!fits || rect->empty() || std::max(rect->right(), rect->bottom()) > INT32_MAX) {
            throw CLI::ValidationError(
                fmt::format("{} takes X,Y,WxH, such as -8,0,32x16, not {}", name, in_quotes(text)));
        }
    });
}

}  // namespace tileloom::cli
