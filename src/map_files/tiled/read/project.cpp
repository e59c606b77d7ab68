#include "tiled/read/project.hpp"

#include <algorithm>
#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/read/parts.hpp"
#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {
namespace {

constexpr auto class_uses =
    words("property", "map", "layer", "object", "tile", "tileset", "wangcolor", "wangset");
constexpr std::size_t deepest_class = 32;

/// A class's member in JSON is a bare value. This gives it the type that its class declares.
void take_type_of(const Property& declared, Property& member, const SourceText& source) {
    const auto is = [&]<typename T>(const T& /*example*/) {
        return std::holds_alternative<T>(declared.value);
    };
    member.type_name = declared.type_name;
    if (const auto* whole = std::get_if<std::int64_t>(&member.value)) {
        if (is(0.0)) {
            member.value = static_cast<double>(*whole);
        } else if (is(ObjectRef()) && std::in_range<std::uint32_t>(*whole)) {
            member.value = ObjectRef{static_cast<std::uint32_t>(*whole)};
        }
    } else if (const auto* text = std::get_if<std::string>(&member.value)) {
        // A colour that is not set reads as null.
        const bool is_color = is(Color()) || is(std::monostate());
        if (is(FileRef())) {
            member.value = FileRef{resolve_path(source, *text)};
        } else if (is_color && text->empty()) {
            member.value = std::monostate();
        } else if (const auto color = is_color ? parse_color(*text) : std::nullopt) {
            member.value = *color;
        }
    }
}

/// A project spells "propertyType" what a map spells "propertytype". Collects the types named.
void respell_entries(json::Value& value, bool is_entry, std::set<std::string>& named) {
    if (auto* items = value.as<json::Array>()) {
        for (json::Value& item : *items) respell_entries(item, true, named);
    } else if (auto* members = value.as<json::Object>()) {
        for (json::Member& member : *members) {
            if (is_entry && member.key == "propertyType") member.key = "propertytype";
            respell_entries(member.value, false, named);
        }
        if (is_entry) named.insert(json::text_at(*members, "propertytype"));
    }
}

std::vector<ClassUse> uses_of(Fields& type) {
    // Before Tiled 1.9, classes were only for properties.
    if (!type.has("useAs")) return {ClassUse::property};
    std::vector<ClassUse> uses;
    for (const json::Value& use : type.array("useAs")) {
        const auto* word = use.as<std::string>();
        const auto found = word ? std::ranges::find(class_uses, *word) : class_uses.end();
        if (found != class_uses.end())
            uses.push_back(static_cast<ClassUse>(found - class_uses.begin()));
    }
    return uses;
}

}  // namespace

/// Reads each class after the classes of its members.
class ProjectReader {
public:
    explicit ProjectReader(const SourceText& source) : source_(source) {}

    Result<Project> read(const json::Value& root) {
        for (const json::Value& entry :
             Fields(root, source_, loading_.fault).array("propertyTypes"))
            declare(Fields(entry, source_, loading_.fault));
        for (Definition& definition : definitions_) define(definition, 0);
        if (loading_.fault) return loading_.fault.error();
        project_.declared_ = std::make_shared<const DeclaredTypes>(std::move(declared_));
        return std::move(project_);
    }

private:
    enum class State : std::uint8_t { unread, open, read };

    struct Definition {
        Fields fields;
        std::string name;
        std::vector<ClassUse> uses;
        State state = State::unread;
    };

    void declare(Fields type) {
        const std::string name = type.text("name");
        const std::string kind = type.text("type", "enum");
        if (kind == "enum") {
            const PropertyValue example = type.text("storageType") == "int"
                                              ? PropertyValue(std::int64_t{0})
                                              : PropertyValue(std::string());
            declared_.emplace(name, example.index());
        }
        if (kind != "class") return;

        // Of several classes with one name and use, the first counts.
        std::vector<ClassUse> uses = uses_of(type);
        std::erase_if(uses, [&](ClassUse use) {
            return !index_of_.try_emplace({name, use}, definitions_.size()).second;
        });
        if (std::ranges::count(uses, ClassUse::property) > 0)
            declared_.emplace(name, PropertyValue(Properties()).index());
        definitions_.push_back({type, name, std::move(uses)});
    }

    /// Returns how many classes deep its members go.
    std::size_t define(Definition& definition, std::size_t depth) {
        Fields& fields = definition.fields;
        if (definition.state == State::open)
            fields.fail("name", "the class " + in_quotes(definition.name) + " contains itself");
        if (depth + heights_[&definition] > deepest_class)
            fields.fail("name",
                        "classes are nested over " + std::to_string(deepest_class) + " deep");
        if (definition.state == State::read || fields.failed()) return heights_[&definition];
        definition.state = State::open;

        const auto given = fields.array("members");
        json::Value entries = json::Array(given.begin(), given.end());
        std::set<std::string> named;
        respell_entries(entries, false, named);
        std::size_t height = 1;
        for (const std::string& name : named) {
            const auto inner = index_of_.find({name, ClassUse::property});
            if (inner != index_of_.end())
                height = std::max(height, 1 + define(definitions_[inner->second], depth + 1));
        }
        const auto made = std::make_shared<const Project::Class>(
            read_members_of(definition, *entries.as<json::Array>()));
        for (const ClassUse use : definition.uses) project_.classes_[{definition.name, use}] = made;
        definition.state = State::read;
        return heights_[&definition] = height;
    }

    Project::Class read_members_of(const Definition& definition, const json::Array& entries) {
        std::vector<Property> members;
        for (const json::Value& entry : entries) {
            Property member = read_property(definition.fields.nested(entry));
            definition.fields.check("members", project_.complete(member, source_, loading_));
            auto notes = std::make_shared<DefaultNotes>();
            static_cast<EntryNotes&>(*notes) = *notes_as(member.notes);
            notes->class_name = definition.name;
            notes->as_declared = member;
            member.notes = std::move(notes);
            members.push_back(std::move(member));
        }
        Project::Class made{Properties(std::move(members))};
        for (const Property& member : made.members)
            made.places.emplace(member.name, made.places.size());
        return made;
    }

    const SourceText& source_;
    LoadOptions options_;
    Loading loading_{options_};  ///< Separate, so that a broken project does not fail the map.
    std::vector<Definition> definitions_;
    std::map<std::pair<std::string, ClassUse>, std::size_t> index_of_;
    std::map<const Definition*, std::size_t> heights_;
    DeclaredTypes declared_;
    Project project_;
};

Result<Project> Project::read(const json::Value& root, const SourceText& source) {
    return ProjectReader(source).read(root);
}

std::vector<std::string> Project::merge(const Project& other) {
    std::set<std::string> disputed;
    for (const auto& [key, theirs] : other.classes_) {
        std::shared_ptr<const Class>& ours = classes_.try_emplace(key, theirs).first->second;
        if (ours->members == theirs->members) continue;
        ours = std::make_shared<const Class>();
        disputed.insert(key.first);
    }
    DeclaredTypes both = *declared_;
    both.insert(other.declared_->begin(), other.declared_->end());
    declared_ = std::make_shared<const DeclaredTypes>(std::move(both));
    return {disputed.begin(), disputed.end()};
}

void Project::replace_classes(const Project& other) {
    for (const auto& [key, theirs] : other.classes_) classes_[key] = theirs;
}

Status Project::add_defaults(Properties& properties, const std::string& class_name, ClassUse use,
                             Loading& copier) const {
    const auto found = classes_.find({class_name, use});
    if (found == classes_.end()) return {};
    std::set<std::string_view> own;
    for (const Property& property : properties) own.insert(property.name);
    std::vector<Property> all(properties.begin(), properties.end());
    for (const Property& member : found->second->members) {
        if (own.contains(member.name)) continue;
        if (Status spent = copier.spend_on_copies(bytes_in({&member, 1})); !spent) return spent;
        all.push_back(member);
    }
    properties = Properties(std::move(all));
    return {};
}

Status Project::complete(Property& property, const SourceText& source, Loading& copier) const {
    if (auto* items = std::get_if<PropertyList>(&property.value)) {
        for (Property& item : *items) {
            if (Status done = complete(item, source, copier); !done) return done;
        }
    }
    auto* given = std::get_if<Properties>(&property.value);
    if (!given) return {};

    const auto found = classes_.find({property.type_name, ClassUse::property});
    std::vector<Property> members(given->begin(), given->end());
    for (Property& member : members) {
        const EntryNotes* notes = notes_as(member.notes);
        if (found != classes_.end() && notes != nullptr && notes->syntax == Syntax::json) {
            const Class& type = *found->second;
            if (const auto place = type.places.find(member.name); place != type.places.end())
                take_type_of(type.members.begin()[place->second], member, source);
        }
        if (Status done = complete(member, source, copier); !done) return done;
    }
    *given = Properties(std::move(members));
    return add_defaults(*given, property.type_name, ClassUse::property, copier);
}

std::size_t bytes_in(std::span<const Property> properties) {
    std::size_t bytes = 0;
    for (const Property& one : properties) {
        bytes += sizeof one + one.name.size() + one.type_name.size();
        if (const auto* text = std::get_if<std::string>(&one.value)) bytes += text->size();
        if (const auto* file = std::get_if<FileRef>(&one.value)) bytes += file->path.size();
        if (const auto* list = std::get_if<PropertyList>(&one.value)) bytes += bytes_in(*list);
        if (const auto* members = std::get_if<Properties>(&one.value)) bytes += bytes_in(*members);
    }
    return bytes;
}

}  // namespace tileloom::formats::tiled
