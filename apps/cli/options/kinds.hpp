#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <CLI/App.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/files.hpp>
#include <tileloom/wfc/solve.hpp>

// The kinds of value that options take, each with its own message for a wrong one.
namespace tileloom::cli {

/// Reads whole numbers with the characters of `gaps` between them. Gives none for other text.
inline std::vector<std::int32_t> numbers_between(const std::string& text, const char* gaps) {
    const std::string lower = lower_case(text);
    std::vector<std::int32_t> numbers;
    for (const char* at = lower.c_str();; ++gaps) {
        const auto [stop, error] =
            std::from_chars(at, lower.c_str() + lower.size(), numbers.emplace_back());
        if (error != std::errc{} || *stop != *gaps) return {};
        if (*gaps == '\0') return numbers;
        at = stop + 1;
    }
}

using TakeText = std::function<void(const std::string&)>;

inline CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& kind,
                             const std::string& help, const TakeText& take) {
    return app.add_option_function<std::string>(name, take, help)->type_name(kind);
}

inline CLI::Option* add_name(CLI::App& app, const std::string& name, const std::string& help,
                             std::optional<std::string>& target) {
    return add_text(app, name, "NAME", help, [&target](const std::string& text) { target = text; });
}

inline void add_required_path(CLI::App& app, const std::string& name, const std::string& help,
                              std::filesystem::path& path) {
    add_text(app, name, "FILE", help, [&path](const std::string& text) {
        path = path_from_utf8(text);
    })->required();
}

inline CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& help,
                               std::uint64_t least, std::uint64_t most,
                               const std::function<void(std::uint64_t)>& take) {
    return add_text(app, name, "N", help, [=](const std::string& text) {
        // CLI11's own conversion reads "010" as eight and "-1" as a huge number.
        std::uint64_t number = 0;
        const auto [stop, error] =
            std::from_chars(text.c_str(), text.c_str() + text.size(), number);
        if (error != std::errc{} || *stop != '\0' || number < least || number > most) {
            throw CLI::ValidationError(fmt::format("{} takes a whole number from {} to {}, not {}",
                                                   name, least, most, in_quotes(text)));
        }
        take(number);
    });
}

/// `target` is a 32-bit number, or an optional one.
template <typename Target>
CLI::Option* add_count(CLI::App& app, const std::string& name, const std::string& help,
                       std::int32_t least, std::int32_t most, Target& target) {
    return add_number(app, name, help, least, most, [&target](std::uint64_t number) {
        target = static_cast<std::int32_t>(number);
    });
}

inline void add_size(CLI::App& app, const std::string& name, const std::string& help,
                     const std::function<void(Size)>& take) {
    add_text(app, name, "N|WxH", help, [name, take](const std::string& text) {
        auto sides = numbers_between(text, "x");
        if (sides.empty()) sides = numbers_between(text, "");
        const Size size = sides.empty() ? Size{} : Size{sides.front(), sides.back()};
        if (size.empty() || std::max(size.width, size.height) > wfc::max_side ||
            size.area() > wfc::max_cells) {
            throw CLI::ValidationError(
                fmt::format("{} takes N or WxH, not {}: each side from 1 to {}, and the area "
                            "within the limit of {}",
                            name, in_quotes(text), wfc::max_side, wfc::max_cells));
        }
        take(size);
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
        const auto parts = numbers_between(text, ",");
        if (parts.empty())
            throw CLI::ValidationError(
                fmt::format("{} takes X,Y, such as 12,7, not {}", name, in_quotes(text)));
        point = {parts[0], parts[1]};
    });
}

inline CLI::Option* add_rect(CLI::App& app, const std::string& name, const std::string& help,
                             std::optional<Rect>& rect) {
    return add_text(app, name, "X,Y,WxH", help, [name, &rect](const std::string& text) {
        const auto parts = numbers_between(text, ",,x");
        rect = parts.empty() ? Rect{} : Rect{parts[0], parts[1], parts[2], parts[3]};
        if (rect->empty() || std::max(rect->right(), rect->bottom()) > INT32_MAX) {
            throw CLI::ValidationError(
                fmt::format("{} takes X,Y,WxH, such as -8,0,32x16, not {}", name, in_quotes(text)));
        }
    });
}

}  // namespace tileloom::cli
