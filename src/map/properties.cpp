#include <tileloom/map/properties.hpp>

#include <algorithm>
#include <unordered_map>

namespace tileloom {

Properties::Properties() = default;
Properties::Properties(const Properties& other) = default;
Properties::Properties(Properties&& other) noexcept = default;
Properties& Properties::operator=(const Properties& other) = default;
Properties& Properties::operator=(Properties&& other) noexcept = default;
Properties::~Properties() = default;

Properties::Properties(std::vector<Property> properties) {
    std::unordered_map<std::string, std::size_t> places;
    properties_.reserve(properties.size());
    for (Property& property : properties) {
        const auto [place, is_new] = places.try_emplace(property.name, properties_.size());
        if (is_new) properties_.emplace_back();
        properties_[place->second] = std::move(property);
    }
}

Properties::Properties(std::initializer_list<Property> properties)
    : Properties(std::vector<Property>(properties)) {}

bool Properties::empty() const {
    return properties_.empty();
}

std::size_t Properties::size() const {
    return properties_.size();
}

const Property* Properties::begin() const {
    return properties_.data();
}

const Property* Properties::end() const {
    return begin() + size();
}

const Property* Properties::find(std::string_view name) const {
    const Property* found = std::ranges::find(*this, name, &Property::name);
    return found == end() ? nullptr : found;
}

void Properties::set(Property property) {
    if (const Property* old = find(property.name)) {
        properties_[old - begin()] = std::move(property);
    } else {
        properties_.push_back(std::move(property));
    }
}

bool Properties::erase(std::string_view name) {
    return std::erase_if(properties_, [&](const Property& one) { return one.name == name; }) > 0;
}

bool operator==(const Properties& a, const Properties& b) {
    return std::ranges::is_permutation(a, b);
}

bool operator==(const Property& a, const Property& b) {
    return a.name == b.name && a.type_name == b.type_name && a.value == b.value;
}

}  // namespace tileloom
