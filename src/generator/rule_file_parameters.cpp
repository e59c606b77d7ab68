#include <algorithm>
#include <array>

#include <tileloom/core/numbers.hpp>
#include <tileloom/core/spelling.hpp>
#include <tileloom/core/text.hpp>

#include "rule_file.hpp"

namespace tileloom::generator {
namespace {

/// In the order of `wfc::RoomHandling` and of `wfc::Order`.
constexpr std::array<std::string_view, 3> room_words{"keep", "fill", "open"};
constexpr std::array<std::string_view, 2> order_words{"fewest", "scanline"};

template <typename Enum, typename Target>
bool read_word(std::string_view text, std::span<const std::string_view> words, Target& target) {
    const auto word = std::ranges::find(words, text);
    if (word != words.end()) target = static_cast<Enum>(word - words.begin());
    return word != words.end();
}

template <typename Number>
bool read_count(std::string_view text, Number most, Number& target) {
    target = parse_number<Number>(text).value_or(0);
    return target > 0 && target <= most;
}

struct RuleFileParameter {
    std::string_view name;
    std::string_view usual;
    std::string_view takes;  ///< For the message, if `read` returns false.
    bool (*read)(std::string_view text, RuleFileOptions& options);
};

constexpr std::array<RuleFileParameter, 7> rule_file_parameters{{
    {"subset", "", "",
     [](std::string_view text, RuleFileOptions& options) {
         options.loading.subset = text;
         return true;
     }},
    {"floor", "", "",
     [](std::string_view lines, RuleFileOptions& options) {
         options.loading.floor = split_lines(lines);
         return true;
     }},
    {"rooms", "", "fill, open or keep",
     [](std::string_view text, RuleFileOptions& options) {
         return read_word<wfc::RoomHandling>(text, room_words, options.solving.rooms);
     }},
    {"order", "fewest", "fewest or scanline",
     [](std::string_view text, RuleFileOptions& options) {
         return read_word<wfc::Order>(text, order_words, options.solving.order);
     }},
    {"effort", "1", "a whole number from 1 to 1000",
     [](std::string_view text, RuleFileOptions& options) {
         static_assert(wfc::max_effort == 1000);
         return read_count<std::uint32_t>(text, wfc::max_effort, options.solving.effort);
     }},
    {"tileset", "", "",
     [](std::string_view text, RuleFileOptions& options) {
         options.art.sheet = path_from_utf8(text);
         return true;
     }},
    {"tile_size", "", "N or WxH, in pixels",
     [](std::string_view text, RuleFileOptions& options) {
         const std::size_t cross = text.find('x');
         Size& size = options.art.tile_size.emplace();
         // Without a cross, both parts are the whole text.
         return read_count(text.substr(0, cross), INT32_MAX, size.width) &&
                read_count(text.substr(cross + 1), INT32_MAX, size.height);
     }},
}};

}  // namespace

Result<RuleFileOptions> read_rule_file_parameters(const RulesSettings& settings) {
    RuleFileOptions options{.loading = {.read = settings.read, .list = settings.list},
                            .solving = {.size = settings.size, .wrap = settings.wrap}};
    for (const auto& [name, value] : settings.parameters) {
        const auto known = std::ranges::find(rule_file_parameters, name, &RuleFileParameter::name);
        if (known == rule_file_parameters.end()) {
            return Error(ErrorCode::invalid_input,
                         "a rule file has no parameter " + in_quotes(name),
                         suggest(name, names_of(rule_file_parameters, &RuleFileParameter::name)));
        }
        if (!value.empty() && !known->read(value, options)) {
            return Error(ErrorCode::invalid_input, "the parameter " + in_quotes(name) + " takes " +
                                                       std::string(known->takes) + ", not " +
                                                       in_quotes(value));
        }
    }
    return options;
}

std::vector<Recipe::Parameter> list_rule_file_parameters(const TileModel& model) {
    std::vector<Recipe::Parameter> all;
    for (const RuleFileParameter& parameter : rule_file_parameters) {
        all.push_back({std::string(parameter.name), std::string(parameter.usual)});
        if (parameter.name == "rooms" && model.rooms)
            all.back().value = room_words[static_cast<std::size_t>(*model.rooms)];
    }
    return all;
}

}  // namespace tileloom::generator
