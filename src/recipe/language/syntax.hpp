#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tileloom/core/result.hpp>
#include <tileloom/recipe/document.hpp>

namespace tileloom::recipe {

inline constexpr std::size_t max_expression_depth = 200;

/// An expression as it was written. An operator is a call, and a minus sign is "negate".
struct Syntax {
    enum class Kind : std::uint8_t { number, name, call };

    Kind kind = Kind::number;
    std::string name;
    std::size_t offset = 0;  ///< Of its number, name or operator.
    double number = 0;
    std::vector<Syntax> arguments;
    std::size_t start = 0;  ///< Of all its text,
    std::size_t end = 0;    ///< without the brackets round it.
    std::size_t depth = 1;
};

Result<Syntax> parse_expression(const DocumentNode& node);

bool is_keyword(std::string_view word);

}  // namespace tileloom::recipe
