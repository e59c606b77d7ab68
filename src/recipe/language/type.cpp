#include "language/type.hpp"

namespace tileloom::recipe {

Type::Type(Kind simple) : kind(simple) {}
Type::Type(const Type& other) = default;
Type::Type(Type&& other) noexcept = default;
Type& Type::operator=(const Type& other) = default;
Type& Type::operator=(Type&& other) noexcept = default;
Type::~Type() = default;

Type number_from(double least, double most) {
    Type type = Is::number;
    type.least = least;
    type.most = most;
    return type;
}

Type whole_from(std::int32_t least, std::int32_t most) {
    Type type = number_from(least, most);
    type.kind = Is::whole;
    return type;
}

Type choice_of(std::vector<std::string_view> choices) {
    Type type = Is::choice;
    type.choices = std::move(choices);
    return type;
}

Type list_of(Type item) {
    Type type = Is::list;
    type.parts.push_back(std::move(item));
    return type;
}

Type table_of(Type name, Type value) {
    Type type = Is::table;
    type.parts = {std::move(name), std::move(value)};
    return type;
}

Type record_of(std::vector<Key> keys) {
    Type type = Is::record;
    type.keys = std::move(keys);
    return type;
}

Type either_of(std::vector<Type> shapes) {
    Type type = Is::either;
    type.parts = std::move(shapes);
    return type;
}

Type tile_choice() {
    return either_of({list_of(Is::tile), table_of(Is::tile, Is::filter)});
}

}  // namespace tileloom::recipe
