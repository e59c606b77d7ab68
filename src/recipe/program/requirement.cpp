#include <cmath>

#include <tileloom/core/text.hpp>

#include "language/expression.hpp"
#include "language/shape.hpp"
#include "program/sections.hpp"

namespace tileloom::recipe {

std::optional<rules::Stage> compile_requirement(Scope& scope, const DocumentNode& line) {
    std::vector<std::pair<std::string, rules::Filter>> measures;
    Expression expression(scope, line, "require " + line.text);
    expression.measures = &measures;
    const Term term = expression.condition();
    if (term.kind == Term::Kind::faulty) return {};
    if (term.varies) {
        scope.fail(line.where(),
                   in_quotes(line.text) +
                       " differs from cell to cell, but a \"require\" line is about the whole map",
                   "count the cells, as in count(...) > 0");
        return {};
    }
    const auto test = [holds = term.matcher, text = line.text, measures](
                          rules::Board& board, std::uint64_t, const Job&) -> Result<std::uint64_t> {
        if (holds.at(board, Point{})) return std::uint64_t{1};
        Error error(ErrorCode::budget_exhausted, in_quotes(text) + " does not hold");
        for (const auto& [spelt, measure] : measures) {
            const float value = measure.at(board, Point{});
            if (spelt != text)
                error.details.push_back(
                    spelt + (std::isnan(value) ? " had no value" : " was " + spell(value)));
        }
        return error;
    };
    return rules::Stage{"require", term.matcher.access(), test, line.where()};
}

}  // namespace tileloom::recipe
