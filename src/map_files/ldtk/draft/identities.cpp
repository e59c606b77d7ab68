#include "ldtk/draft/identities.hpp"

#include <fmt/core.h>

#include <tileloom/files/json/members.hpp>

#include "ldtk/notes.hpp"

namespace tileloom::formats::ldtk {
namespace {

std::string former_iid(const Layer& layer) {
    const auto* notes = dynamic_cast<const LayerNotes*>(layer.notes.get());
    return notes ? text_at(notes->members, "iid") : "";
}

/// A UUID of version 4.
std::string spell_uuid(std::uint64_t high, std::uint64_t low) {
    return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:012x}", high >> 32, (high >> 16) & 0xffff,
                       high & 0xfff, 0x8000 | low >> 50, low & 0xffff'ffff'ffff);
}

}  // namespace

std::string iid_from(std::uint64_t seed) {
    Random random(seed);
    const std::uint64_t high = random.next();
    return spell_uuid(high, random.next());
}

Identities::Identities(std::span<const Map> maps) {
    std::uint64_t seed = 0;
    for (const Map& map : maps) {
        reserved_.insert(map.source_id);
        seed = derive_seed(derive_seed(seed, map.name), map.source_id);
        seed = derive_seed(seed, Point{map.size().width, map.size().height});
        for (const Layer& layer : map.layers()) {
            reserved_.insert(former_iid(layer));
            seed = derive_seed(seed, layer.name);
            if (!layer.objects()) continue;
            for (const MapObject& object : layer.objects()->objects)
                reserved_.insert(object.source_id);
        }
    }
    random_ = Random(seed);
    for (const Map& map : maps) {
        iids_[&map] = claim(map.source_id);
        for (const Layer& layer : map.layers()) {
            if (layer.objects()) add_objects(map, layer);
        }
    }
}

void Identities::add_objects(const Map& map, const Layer& layer) {
    for (const MapObject& object : layer.objects()->objects) {
        const std::string& iid = iids_[&object] = claim(object.source_id);
        addresses_[iid] = {iid, of(layer), of(map), map.place.world};
        if (object.id != 0) by_level_and_id_.emplace(std::pair(of(map), object.id), iid);
    }
}

std::string Identities::claim(const std::string& wanted) {
    if (!wanted.empty() && taken_.insert(wanted).second) return wanted;
    for (;;) {
        const std::uint64_t high = random_.next();
        std::string iid = spell_uuid(high, random_.next());
        if (!reserved_.contains(iid) && taken_.insert(iid).second) return iid;
    }
}

std::string Identities::of(const Layer& layer) {
    const auto [known, is_new] = iids_.try_emplace(&layer);
    if (is_new) known->second = claim(former_iid(layer));
    return known->second;
}

std::string Identities::of_world(const std::string& name, const std::string& wanted) {
    const auto [known, is_new] = worlds_.try_emplace(name);
    if (is_new) known->second = claim(wanted);
    return known->second;
}

const Identities::Address* Identities::find(const Map& map, const ObjectRef& reference) const {
    std::string iid = reference.source_id;
    if (iid.empty()) {
        const auto local = by_level_and_id_.find({of(map), reference.id});
        if (local != by_level_and_id_.end()) iid = local->second;
    }
    const auto found = addresses_.find(iid);
    return found == addresses_.end() ? nullptr : &found->second;
}

}  // namespace tileloom::formats::ldtk
