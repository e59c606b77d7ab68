#include <tileloom/dress/dress.hpp>

#include <tileloom/dress/engine.hpp>

namespace tileloom {

const std::vector<DressRules::Rule>& DressRules::rules() const {
    return engine_->rules;
}

const std::vector<std::string>& DressRules::inputs() const {
    return engine_->inputs;
}

Result<std::int32_t> DressRules::reach() const {
    return engine_->reach();
}

const std::vector<Diagnostic>& DressRules::warnings() const {
    return engine_->warnings;
}

Result<Map> DressRules::blank_map(Size size) const {
    return engine_->blank_map(size);
}

Result<DressReport> dress(Map& map, const DressRules& rules, const DressOptions& options,
                          const Job& job) {
    return detail::DressEngine::of(rules).dress(map, options, job);
}

Result<Dresser> Dresser::create(Map& map, const DressRules& rules, const DressOptions& options,
                                const Job& job) {
    auto session = detail::DressEngine::of(rules).start(rules, map, options, job);
    if (!session) return session.error();
    return Dresser(*std::move(session));
}

Dresser::Dresser(std::unique_ptr<detail::DressSession> session) : session_(std::move(session)) {}
Dresser::Dresser(Dresser&& other) noexcept = default;
Dresser& Dresser::operator=(Dresser&& other) noexcept = default;
Dresser::~Dresser() = default;

const DressReport& Dresser::report() const {
    return session_->report;
}

Result<Rect> Dresser::update(const Layer& layer, Rect cells) {
    return session_->update(layer, cells);
}

std::vector<Dresser::Cause> Dresser::why(Point cell) const {
    return session_->why(cell);
}

}  // namespace tileloom
