#include "encoding.hpp"

#include <algorithm>
#include <bit>
#include <concepts>
#include <memory>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

#include <zstd.h>

#include <tileloom/map/unturned.hpp>

#include "database.hpp"

namespace tileloom::store {
namespace {

constexpr int deepest_properties = 64;

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

// The order of each record's fields, for reading and writing alike.
// clang-format off
auto fields(MaybeConst<Point> auto& v) { return std::tie(v.x, v.y); }
auto fields(MaybeConst<Vec2> auto& v) { return std::tie(v.x, v.y); }
auto fields(MaybeConst<Size> auto& v) { return std::tie(v.width, v.height); }
auto fields(MaybeConst<Rect> auto& v) { return std::tie(v.x, v.y, v.width, v.height); }
auto fields(MaybeConst<Color> auto& v) { return std::tie(v.r, v.g, v.b, v.a); }
auto fields(MaybeConst<std::monostate> auto& /*v*/) { return std::tie(); }
auto fields(MaybeConst<FileRef> auto& v) { return std::tie(v.path); }
auto fields(MaybeConst<ObjectRef> auto& v) { return std::tie(v.id, v.source_id); }
auto fields(MaybeConst<TileRef> auto& v) { return std::tie(v.tileset, v.source); }
auto fields(MaybeConst<Property> auto& v) { return std::tie(v.name, v.value, v.type_name); }
auto fields(MaybeConst<Names> auto& v) { return std::tie(v.layers, v.tilesets, v.tiles); }
auto fields(MaybeConst<Catalog> auto& v) { return std::tie(v.cell_size, v.sheets, v.tiles); }
// clang-format on
auto fields(MaybeConst<TileMarks> auto& v) {
    return std::tie(v.tile, v.name, v.class_name, v.terrains, v.picture);
}
auto fields(MaybeConst<Shape> auto& v) {
    return std::tie(v.kind, v.position, v.size, v.rotation, v.anchor, v.points);
}
auto fields(MaybeConst<Text> auto& v) {
    return std::tie(v.text, v.font, v.size, v.color, v.bold, v.italic, v.underline, v.strikeout,
                    v.kerning, v.wrap, v.across, v.down);
}
auto fields(MaybeConst<MapObject> auto& v) {
    return std::tie(v.id, v.source_id, v.name, v.class_name, v.shape, v.visible, v.opacity, v.tile,
                    v.text, v.properties);
}

/// Every number is written seven bits a byte, low bits first. A list follows its length.
class Writer {
public:
    template <typename T>
    static std::optional<std::string> bytes_of(const T& value) {
        Writer writer;
        writer.put(value);
        if (writer.too_deep_) return {};
        return std::move(writer.bytes_);
    }

private:
    template <typename T>
    void put(const T& value) {
        if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            auto bits = static_cast<std::uint64_t>(value);
            for (; bits >= 128; bits >>= 7) bytes_ += static_cast<char>(bits | 128);
            bytes_ += static_cast<char>(bits);
        } else if constexpr (std::ranges::range<T>) {
            put(std::size(value));
            for (const auto& item : value) put(item);
        } else {
            std::apply([&](const auto&... field) { (put(field), ...); }, fields(value));
        }
    }
    void put(double value) { put(std::bit_cast<std::uint64_t>(value)); }
    void put(Tile tile) { put(tile.word()); }
    void put(const std::string& text) {
        put(text.size());
        bytes_ += text;
    }
    template <typename Value>
    void put(const std::pair<const std::string, Value>& entry) {
        put(entry.first);
        put(entry.second);
    }
    void put(const std::optional<Text>& text) {
        put(text.has_value());
        if (text) put(*text);
    }
    void put(const PropertyValue& value) {
        too_deep_ = ++depth_ > deepest_properties || too_deep_;
        put(value.index());
        if (!too_deep_) std::visit([&](const auto& held) { put(held); }, value);
        --depth_;
    }

    std::string bytes_;
    int depth_ = 0;
    bool too_deep_ = false;
};

/// After a fault it reads only zeros, so every list ends.
class Reader {
public:
    template <typename T>
    static bool read(std::string_view bytes, T& value) {
        Reader reader(bytes);
        reader.get(value);
        return reader.sound_ && reader.rest_.empty();
    }

private:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t number(std::uint64_t most = UINT64_MAX) {
        std::uint64_t bits = 0;
        for (int shift = 0; shift < 64 && sound_ && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            bits |= std::uint64_t{byte & 127U} << shift;
            if (bits > most) break;
            if (byte < 128) return bits;
        }
        sound_ = false;
        return 0;
    }

    template <typename T>
    void get(T& value) {
        if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(number());
        } else {
            std::apply([&](auto&... field) { (get(field), ...); }, fields(value));
        }
    }
    template <typename Enum>
    void get_up_to(Enum& value, Enum last) {
        value = static_cast<Enum>(number(static_cast<std::uint64_t>(last)));
    }
    void get(ShapeKind& kind) { get_up_to(kind, ShapeKind::text); }
    void get(Text::Across& across) { get_up_to(across, Text::Across::justify); }
    void get(Text::Down& down) { get_up_to(down, Text::Down::bottom); }
    void get(double& value) { value = std::bit_cast<double>(number()); }
    void get(Tile& tile) { tile = Tile::from_word(static_cast<std::uint32_t>(number(UINT32_MAX))); }
    void get(std::string& text) {
        const std::uint64_t length = number();
        text = rest_.substr(0, length);
        rest_.remove_prefix(text.size());
        sound_ = sound_ && text.size() == length;
    }
    template <typename Item>
    void get(std::vector<Item>& items) {
        for (std::uint64_t left = number(); left > 0 && sound_; --left) get(items.emplace_back());
    }
    template <typename Value>
    void get(std::map<std::string, Value>& entries) {
        for (std::uint64_t left = number(); left > 0 && sound_; --left) {
            std::string key;
            get(key);
            get(entries[key]);
        }
    }
    void get(std::optional<Text>& text) {
        if (number(1) != 0) get(text.emplace());
    }
    void get(Properties& properties) {
        PropertyList list;
        get(list);
        properties = Properties(std::move(list));
    }
    void get(PropertyValue& value) {
        constexpr std::size_t kinds = std::variant_size_v<PropertyValue>;
        sound_ = ++depth_ <= deepest_properties && sound_;
        get_kind(value, number(kinds - 1), std::make_index_sequence<kinds>());
        --depth_;
    }
    template <std::size_t... Kinds>
    void get_kind(PropertyValue& value, std::uint64_t kind, std::index_sequence<Kinds...> /*all*/) {
        ((kind == Kinds ? get(value.emplace<Kinds>()) : void()), ...);
    }

    std::string_view rest_;
    int depth_ = 0;
    bool sound_ = true;
};

}  // namespace

std::string encode(const Names& names) {
    return *Writer::bytes_of(names);
}

std::string encode(const Catalog& catalog) {
    return *Writer::bytes_of(catalog);
}

std::optional<std::string> encode(const MapObject& object) {
    return Writer::bytes_of(object);
}

std::optional<std::string> encode(const LayerTiles& layers) {
    const std::string plain = *Writer::bytes_of(layers);
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(),
                                                                      ZSTD_freeCCtx);
    if (!packer || plain.size() > most_blob_bytes) return {};
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(plain.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(packer.get(), packed.data(), packed.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) return {};
    packed.resize(size);
    return packed;
}

bool decode(std::string_view bytes, Names& names) {
    return Reader::read(bytes, names);
}

bool decode(std::string_view bytes, Catalog& catalog) {
    const auto is_out_of_order = [](const TileMarks& a, const TileMarks& b) {
        return a.tile.word() >= b.tile.word();
    };
    const auto is_plain = [](Tile tile) { return !tile.empty() && tile == unturned(tile); };
    return Reader::read(bytes, catalog) &&
           std::ranges::all_of(catalog.tiles, is_plain, &TileMarks::tile) &&
           std::ranges::adjacent_find(catalog.tiles, is_out_of_order) == catalog.tiles.end();
}

bool decode(std::string_view bytes, MapObject& object) {
    return Reader::read(bytes, object);
}

bool decode(std::string_view bytes, LayerTiles& layers) {
    // The values that stand for errors are huge.
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > most_blob_bytes) return false;
    std::string plain(size, '\0');
    return ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) == size &&
           Reader::read(plain, layers);
}

}  // namespace tileloom::store
